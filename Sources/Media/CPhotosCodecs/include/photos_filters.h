// Lazy libvips images of four floats a pixel. Making one computes nothing: `photos_lazy_evaluate` pulls small tiles
// through all of them. Each call that makes one returns null on failure, which `photos_vips_message` explains.
#pragma once
#include <stdbool.h>

typedef struct photos_lazy photos_lazy;

enum { photos_lazy_most_inputs = 3 };

/// Computes `count` pixels of row `y` from column `x` on. `inputs` has the same run of each input.
typedef void (*photos_run_maker)(void *context, int x, int y, int count, const void *const *inputs, void *output);
/// Takes `count` finished pixels of row `y` from column `x` on.
typedef void (*photos_run_taker)(void *context, int x, int y, int count, const void *pixels);

/// Call this before any other.
bool photos_load_lazy(void);
/// Images must be released after every image that was made from them.
void photos_lazy_release(photos_lazy *image);
int photos_lazy_width(photos_lazy *image);
int photos_lazy_height(photos_lazy *image);

/// An image that `make` computes, on any thread. The inputs have the same size as it.
photos_lazy *photos_lazy_generate(int width, int height, photos_lazy *const *inputs, int count, photos_run_maker make,
                                  void *context);
/// Places the image at (x, y) in a new one, which it must overlap. The rest is clear, or repeats the edges.
photos_lazy *photos_lazy_embed(photos_lazy *image, int x, int y, int width, int height, bool repeats_edges);
/// Averages boxes of pixels. The image's sides must be multiples of the box's.
photos_lazy *photos_lazy_shrink(photos_lazy *image, int across, int down);
/// Repeats each pixel.
photos_lazy *photos_lazy_zoom(photos_lazy *image, int across, int down);
/// Keeps every pixel once it has been computed.
photos_lazy *photos_lazy_cache(photos_lazy *image);
/// Convolves rows and then columns with an odd number of weights.
photos_lazy *photos_lazy_convolve(photos_lazy *image, const double *weights, int count);
/// Scales through a Lanczos filter, or a cubic one to enlarge.
photos_lazy *photos_lazy_resize(photos_lazy *image, double across, double down);
/// Moves the pixel (x, y) to (m0 x + m1 y + m4, m2 x + m3 y + m5) in a new image. `sampling` names one of the
/// interpolators of libvips.
photos_lazy *photos_lazy_affine(photos_lazy *image, const double *m, int width, int height, const char *sampling);

/// Computes the image on `threads` threads, each of which calls `take`. Fails once `stop` says so.
bool photos_lazy_evaluate(photos_lazy *image, int threads, photos_run_taker take, void *context, bool (*stop)(void));
