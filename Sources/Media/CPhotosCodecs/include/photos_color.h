// The worker's own loops over samples.
#pragma once
#include "CPhotosPixels.h"

/// Averages boxes of `across` by `down` samples of 8 bits into `output`. Both are powers of two, up to 16.
void photos_shrink(photos_plane input, int across, int down, photos_plane output);

/// The same for samples of more than 8 bits, into samples of 16, where 257 steps stand for one step of 8 bits.
/// Video-range and chroma samples relate to 8 bits by a plain shift.
void photos_shrink_deep(photos_plane input, int bits, bool plain_shift, int across, int down, photos_plane output);

/// Copies one channel of `input` to a plane of its own. A sample has one byte or two.
void photos_extract_channel(photos_plane input, int sample_size, int channel, photos_plane output);

/// Whether every sample has its greatest value.
bool photos_is_opaque(photos_plane alpha, int sample_size);

/// Overwrites one channel of `output`, with `input` or with its negative.
void photos_insert_channel(photos_plane input, bool inverted, int channel, photos_plane output);
