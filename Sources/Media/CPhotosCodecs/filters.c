#include "inline.h"
#include "loading.h"
#include "photos_filters.h"
#include "photos_stills.h"

#include <vips/vips.h>

#define VIPS(X)                                                                                                       \
    X(vips_call) X(vips_image_new) X(vips_image_init_fields) X(vips_image_pipeline_array) X(vips_image_generate)      \
    X(vips_start_many) X(vips_stop_many) X(vips_region_prepare) X(vips_malloc) X(vips_image_new_matrix_from_array)    \
    X(vips_interpolate_new) X(vips_array_int_new) X(vips_array_double_new) X(vips_area_unref) X(vips_sink)            \
    X(vips_concurrency_set) X(vips_error_clear) X(g_object_unref)
#define POINTER(name) __typeof__(name) *name;

static struct { VIPS(POINTER) } vips;
static PHOTOS_LOADER(load, vips, "libvips.so.42", VIPS)

/// libvips promises no more alignment than a float's.
typedef float pixel __attribute__((vector_size(16), aligned(4)));

/// Swift's vectors must be aligned, so a run that it makes or takes goes through a copy of up to this many pixels.
enum { longest_run = 128 };
typedef struct {
    _Alignas(sizeof(pixel)) pixel pixels[longest_run];
} aligned_run;

/// In a debug build, the macro of libvips for this calls functions that we do not link.
INLINE pixel *pixel_at(VipsRegion *region, int x, int y) {
    return (pixel *)(region->data + (size_t)(y - region->valid.top) * region->bpl) + (x - region->valid.left);
}

/// The `stop` of the evaluation that is running.
static bool (*should_stop)(void);

bool photos_load_lazy(void) { return photos_load_vips() && load(); }
void photos_lazy_release(photos_lazy *image) { vips.g_object_unref(image); }
int photos_lazy_width(photos_lazy *image) { return ((VipsImage *)image)->Xsize; }
int photos_lazy_height(photos_lazy *image) { return ((VipsImage *)image)->Ysize; }

/// What an image of ours computes its pixels from. It lives as long as the image.
typedef struct {
    VipsImage *inputs[photos_lazy_most_inputs + 1];
    photos_run_maker make;
    void *context;
    int across, down;
} recipe;

/// Makes an image that `generate` fills in small tiles, from a region of each of the recipe's inputs.
static photos_lazy *make_image(int width, int height, recipe given, VipsGenerateFn generate) {
    VipsImage *image = vips.vips_image_new();
    recipe *kept = vips.vips_malloc((VipsObject *)image, sizeof *kept);
    *kept = given;
    bool has_inputs = kept->inputs[0];
    int failed = vips.vips_image_pipeline_array(image, VIPS_DEMAND_STYLE_SMALLTILE, kept->inputs);
    vips.vips_image_init_fields(image, width, height, 4, VIPS_FORMAT_FLOAT, VIPS_CODING_NONE,
                                VIPS_INTERPRETATION_scRGB, 1, 1);
    failed = failed ?: vips.vips_image_generate(image, has_inputs ? vips.vips_start_many : NULL, generate,
                                                has_inputs ? vips.vips_stop_many : NULL, kept->inputs, kept);
    if (failed) vips.g_object_unref(image);
    return failed ? NULL : (photos_lazy *)image;
}

static int generate_runs(VipsRegion *output, void *sequence, void *unused, void *argument, gboolean *stop) {
    VipsRegion **regions = sequence;
    const recipe *recipe = argument;
    const VipsRect *area = &output->valid;
    for (int input = 0; recipe->inputs[input]; input++)
        if (vips.vips_region_prepare(regions[input], area)) return -1;
    for (int y = area->top; y < VIPS_RECT_BOTTOM(area); y++)
        for (int x = area->left; x < VIPS_RECT_RIGHT(area); x += longest_run) {
            int count = least(longest_run, VIPS_RECT_RIGHT(area) - x);
            const void *runs[photos_lazy_most_inputs] = {0};
            for (int input = 0; recipe->inputs[input]; input++) runs[input] = pixel_at(regions[input], x, y);
            aligned_run made;
            recipe->make(recipe->context, x, y, count, runs, made.pixels);
            memcpy(pixel_at(output, x, y), made.pixels, count * sizeof(pixel));
        }
    return 0;
}

photos_lazy *photos_lazy_generate(int width, int height, photos_lazy *const *inputs, int count, photos_run_maker make,
                                  void *context) {
    recipe recipe = {.make = make, .context = context};
    for (int input = 0; input < count; input++) recipe.inputs[input] = (VipsImage *)inputs[input];
    return make_image(width, height, recipe, generate_runs);
}

/// Adds each pixel of a block of the input to the average of its box.
static void add_block(VipsRegion *input, VipsRect block, VipsRegion *output, int across, int down) {
    float share = 1.0f / across / down;
    for (int y = block.top; y < VIPS_RECT_BOTTOM(&block); y++) {
        const pixel *source = pixel_at(input, block.left, y);
        pixel *average = pixel_at(output, block.left / across, y / down);
        for (int x = block.left; x < VIPS_RECT_RIGHT(&block);) {
            int end = least((x / across + 1) * across, VIPS_RECT_RIGHT(&block));
            pixel sum = {0};
            for (; x < end; x++) sum += *source++;
            *average++ += sum * share;
        }
    }
}

/// The shrink of libvips asks for its input one row at a time, so a blur before it would compute its whole margin again
/// for each row. This one asks for square blocks.
static int generate_averages(VipsRegion *output, void *sequence, void *unused, void *argument, gboolean *stop) {
    enum { side = 128 };
    VipsRegion *input = *(VipsRegion **)sequence;
    const recipe *recipe = argument;
    const VipsRect *area = &output->valid;
    for (int y = area->top; y < VIPS_RECT_BOTTOM(area); y++)
        memset(pixel_at(output, area->left, y), 0, area->width * sizeof(pixel));
    int right = VIPS_RECT_RIGHT(area) * recipe->across, bottom = VIPS_RECT_BOTTOM(area) * recipe->down;
    for (int top = area->top * recipe->down; top < bottom; top += side)
        for (int left = area->left * recipe->across; left < right; left += side) {
            VipsRect block = {left, top, least(side, right - left), least(side, bottom - top)};
            if (should_stop() || vips.vips_region_prepare(input, &block)) return -1;
            add_block(input, block, output, recipe->across, recipe->down);
        }
    return 0;
}

photos_lazy *photos_lazy_shrink(photos_lazy *image, int across, int down) {
    recipe recipe = {.inputs = {(VipsImage *)image}, .across = across, .down = down};
    return make_image(photos_lazy_width(image) / across, photos_lazy_height(image) / down, recipe, generate_averages);
}

/// Runs an operation of libvips on `image`, and gives its output.
#define OPERATION(name, ...)                                                  \
    ({                                                                        \
        photos_lazy *output;                                                  \
        vips.vips_call(name, image, &output, __VA_ARGS__, NULL) ? NULL : output; \
    })

photos_lazy *photos_lazy_embed(photos_lazy *image, int x, int y, int width, int height, bool repeats_edges) {
    return OPERATION("embed", x, y, width, height, "extend", repeats_edges ? VIPS_EXTEND_COPY : VIPS_EXTEND_BLACK);
}

photos_lazy *photos_lazy_zoom(photos_lazy *image, int across, int down) { return OPERATION("zoom", across, down); }

photos_lazy *photos_lazy_cache(photos_lazy *image) {
    return OPERATION("tilecache", "tile_width", 64, "tile_height", 64, "max_tiles", -1, "threaded", TRUE);
}

photos_lazy *photos_lazy_convolve(photos_lazy *image, const double *weights, int count) {
    VipsImage *mask = vips.vips_image_new_matrix_from_array(count, 1, weights, count);
    if (!mask) return NULL;
    photos_lazy *result = OPERATION("convsep", mask, "precision", VIPS_PRECISION_FLOAT);
    vips.g_object_unref(mask);
    return result;
}

photos_lazy *photos_lazy_resize(photos_lazy *image, double across, double down) {
    return OPERATION("resize", across, "vscale", down, "kernel", VIPS_KERNEL_LANCZOS3);
}

photos_lazy *photos_lazy_affine(photos_lazy *image, const double *m, int width, int height, const char *sampling) {
    VipsInterpolate *sampler = vips.vips_interpolate_new(sampling);
    if (!sampler) return NULL;
    VipsArrayDouble *matrix = vips.vips_array_double_new(m, 4);
    VipsArrayInt *area = vips.vips_array_int_new((int[]){0, 0, width, height}, 4);
    photos_lazy *result = OPERATION("affine", matrix, "odx", m[4], "ody", m[5], "oarea", area, "interpolate", sampler,
                                    "premultiplied", TRUE);
    vips.vips_area_unref(VIPS_AREA(area));
    vips.vips_area_unref(VIPS_AREA(matrix));
    vips.g_object_unref(sampler);
    return result;
}

static int take_tile(VipsRegion *tile, void *sequence, void *take, void *context, gboolean *stop) {
    const VipsRect *area = &tile->valid;
    for (int y = area->top; y < VIPS_RECT_BOTTOM(area); y++)
        for (int x = area->left; x < VIPS_RECT_RIGHT(area); x += longest_run) {
            int count = least(longest_run, VIPS_RECT_RIGHT(area) - x);
            aligned_run taken;
            memcpy(taken.pixels, pixel_at(tile, x, y), count * sizeof(pixel));
            ((photos_run_taker)take)(context, x, y, count, taken.pixels);
        }
    return should_stop() ? -1 : 0;
}

bool photos_lazy_evaluate(photos_lazy *image, int threads, photos_run_taker take, void *context, bool (*stop)(void)) {
    should_stop = stop;
    vips.vips_error_clear();
    vips.vips_concurrency_set(threads);
    int failed = vips.vips_sink((VipsImage *)image, NULL, take_tile, NULL, take, context);
    vips.vips_concurrency_set(1);
    return !failed;
}
