// The worker's own loops over samples.
#pragma once
#include "CPhotosPixels.h"

/// Averages boxes of `across` by `down` samples into `output`, as 8 bits. Both are powers of two, up to 16.
/// Samples of more than 8 bits take two bytes. Video-range and chroma samples scale to 8 bits by a plain shift.
void photos_shrink(photos_plane input, int bits, bool plain_shift, int across, int down, photos_plane output);

/// Copies one channel of `input` to a plane of its own.
void photos_extract_channel(photos_plane input, int channel, photos_plane output);

/// Whether every sample is 255.
bool photos_is_opaque(photos_plane alpha);

/// Overwrites one channel of `output`, with `input` or with its negative.
void photos_insert_channel(photos_plane input, bool inverted, int channel, photos_plane output);

/// A conversion to sRGB for colour spaces that are three curves and a matrix.
typedef struct photos_shaper photos_shaper;

/// `linear` has what each level of each channel adds to linear sRGB: 3 by 256 triples. Light above 1 is clipped
/// when `peak` is 1, and is otherwise compressed so that `peak` becomes white. Before that, luminance is raised to
/// `display_gamma`, as HLG asks. The caller frees the result.
photos_shaper *photos_make_shaper(const float *linear, float peak, float display_gamma);

/// Mixes three planes into opaque RGBA, and then applies `shaper` if there is one.
/// For each of red, green and blue, `mix` has the weights of the three planes and a constant.
/// The second and third planes may be half the size of the first.
void photos_compose(const photos_plane *planes, const float *mix, const photos_shaper *shaper, photos_plane output);
