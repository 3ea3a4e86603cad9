// The loops that touch every pixel, and libjpeg, whose errors need setjmp.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Rows of samples, with one to four interleaved channels. It does not own `data`, and `stride` counts bytes. A sample
/// is one byte, unless a function is told otherwise.
typedef struct {
    uint8_t *data;
    int width, height, channels;
    ptrdiff_t stride;
} photos_plane;

/// A part of a plane, in samples. Its edges need not be whole numbers.
typedef struct {
    double x, y, width, height;
} photos_window;

/// Fills `output` with the window of `input`, through a Lanczos filter of three lobes. False when out of memory.
bool photos_resample(photos_plane input, int sample_size, photos_window window, photos_plane output);

/// Turns a plane upright. A pixel has 1, 2, 4 or 8 bytes, and `orientation` is EXIF's number.
void photos_orient(photos_plane input, int pixel_size, int orientation, photos_plane output);

/// A straight line across a plane: its first point, and the step to each next one. Whole numbers are samples' centres.
typedef struct {
    double x, y, step_x, step_y;
} photos_slant;

/// Fills a row with the samples along a line, through a bicubic filter. The plane has one channel.
void photos_warp_row(photos_plane input, int sample_size, photos_slant slant, void *output, int count);

/// The samples of three channels along a row. From one pixel to the next there are `step` samples.
typedef struct {
    const void *channels[3];
    int step, sample_size;
} photos_samples;

/// Turns samples into opaque pixels of linear light, which are four floats each.
/// `mix` is as for `photos_compose`, and `lights` as for `photos_make_shaper`.
void photos_read_light(photos_samples from, const float *mix, const void *lights, void *pixels, int count);

/// The editor's sliders, apart from exposure and white balance, and each primary's share in luminance.
typedef struct {
    float contrast, highlights, shadows, saturation, fade;
    float luminance_shares[3];
} photos_adjustments;

/// Adjusts pixels of linear light in place, so that none is brighter than white.
/// The two matrices, row by row, lead into the primaries in which that is done, and back.
void photos_adjust(photos_adjustments settings, const float *to_wide, const float *from_wide, void *pixels, int count);

/// A conversion of 8-bit levels, for colour spaces that are three curves and a matrix.
typedef struct photos_shaper photos_shaper;

/// `lights` has what each level of each channel adds to the linear light of the result: 3 by 256 times four floats.
/// The result has the curve of sRGB. The caller frees the shaper.
photos_shaper *photos_make_shaper(const void *lights);

/// Converts RGBA pixels in place.
void photos_shape(const photos_shaper *shaper, photos_plane pixels);

/// Mixes three planes into opaque RGBA, and then applies `shaper` if there is one.
/// For each of red, green and blue, `mix` has the weights of the three planes and a constant.
/// The second and third planes may be half the size of the first.
void photos_compose(const photos_plane *planes, const float *mix, const photos_shaper *shaper, photos_plane output);

// These three change RGBA pixels in place.
void photos_premultiply(photos_plane pixels);
void photos_unpremultiply(photos_plane pixels);
void photos_flatten_on_white(photos_plane pixels);

/// What libjpeg said: the error after a failure, and otherwise its first warning or nothing.
typedef struct {
    char text[200];
} photos_message;

typedef struct photos_jpeg_reader photos_jpeg_reader;

typedef enum __attribute__((enum_extensibility(closed))) {
    photos_jpeg_grey,
    photos_jpeg_ycbcr,
    photos_jpeg_rgb,
    photos_jpeg_cmyk,
    photos_jpeg_ycck,
} photos_jpeg_model;

typedef struct {
    int width, height, components;
    photos_jpeg_model model;
} photos_jpeg_header;

/// A decoded component. One sample stands for `step_x` by `step_y` pixels of the full picture.
typedef struct {
    int width, height;
    /// The room that decoding needs, which is whole blocks.
    int padded_width, padded_height;
    double step_x, step_y;
    /// The samples along each side of a block, where the file has eight.
    int side;
} photos_jpeg_component;

/// Reads the header. `bytes` and `message` must outlive the reader. Null on failure.
photos_jpeg_reader *photos_jpeg_open(const void *bytes, size_t count, photos_jpeg_header *header,
                                     photos_message *message);
void photos_jpeg_close(photos_jpeg_reader *reader);

/// Decodes the whole picture as RGBA.
bool photos_jpeg_read_rgba(photos_jpeg_reader *reader, photos_plane output);

/// Chooses a scale of `eighths`/8 and describes each component at it.
bool photos_jpeg_scale(photos_jpeg_reader *reader, int eighths, photos_jpeg_component *components);

/// Decodes each component into its own plane, down to row `bottom` of the full picture. Fails once `stop` says so.
bool photos_jpeg_read_planes(photos_jpeg_reader *reader, const photos_plane *planes, int bottom, bool (*stop)(void));

/// Describes each component with its blocks shrunk to a side of 1 to 8 samples. `chroma_side` is for components
/// that are subsampled. False for a file that `photos_jpeg_shrink` cannot read.
bool photos_jpeg_plan_shrink(photos_jpeg_reader *reader, int luma_side, int chroma_side,
                             photos_jpeg_component *components);

/// A faster `photos_jpeg_read_planes`. It fails at the first sign of damage, and leaves the reader fit for that call.
/// A file with restart markers is shared among `threads`.
bool photos_jpeg_shrink(photos_jpeg_reader *reader, const photos_jpeg_component *components,
                        const photos_plane *planes, int bottom, int threads, bool (*stop)(void));

/// From this quality on, RGBA is encoded with its chroma at full size.
static const long photos_jpeg_full_chroma_quality = 95;

/// Encodes one RGBA plane, ignoring its alpha, or three planes of 4:2:0 YCbCr. The caller frees the result.
uint8_t *photos_jpeg_encode(const photos_plane *planes, int plane_count, int quality, bool is_grey, size_t *count,
                            photos_message *message);
