#include "loading.h"
#include "photos_stills.h"

#include <stdlib.h>
#include <vips/vips.h>

#define VIPS(X)                                                                                                       \
    X(vips_init) X(vips_call) X(vips_cache_set_max) X(vips_concurrency_set) X(vips_error_buffer) X(vips_error_clear)  \
    X(vips_blob_new) X(vips_blob_get) X(vips_area_unref) X(vips_image_get_typeof) X(vips_image_get_blob)              \
    X(vips_image_get_int) X(vips_image_guess_interpretation) X(vips_image_wio_input) X(vips_image_set_progress)       \
    X(vips_image_set_kill) X(g_object_unref) X(g_signal_connect_data) X(g_log_set_handler)
#define POINTER(name) __typeof__(name) *name;

static struct { VIPS(POINTER) } vips;
static PHOTOS_LOADER(load, vips, "libvips.so.42", VIPS)

static char warning[200];

struct photos_vips_image {
    VipsImage *loaded, *result;
};

/// Keeps the first warning of libvips that tells of damaged pixels.
static void keep_warning(const char *domain, GLogLevelFlags level, const char *text, void *context) {
    // The loaders also grumble about tags and profiles, which says nothing about the pixels.
    bool is_damage = strstr(text, "truncat") || strstr(text, "not enough data") || strstr(text, "error in tile") ||
                     strstr(text, "read error");
    if (is_damage && !warning[0]) snprintf(warning, sizeof warning, "%s", text);
}

bool photos_load_vips(void) {
    static bool ready;
    if (ready) return true;
    if (!load() || vips.vips_init("photokit-worker") != 0) return false;
    vips.vips_cache_set_max(0);
    vips.vips_concurrency_set(1);
    vips.g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, keep_warning, NULL);
    return ready = true;
}

const char *photos_vips_message(void) { return warning[0] ? warning : vips.vips_error_buffer(); }

static bool is_cmyk(VipsImage *image) {
    return vips.vips_image_guess_interpretation(image) == VIPS_INTERPRETATION_CMYK && image->Bands >= 4;
}

static bool is_rgb_or_grey(VipsImage *image) {
    VipsInterpretation space = vips.vips_image_guess_interpretation(image);
    return space == VIPS_INTERPRETATION_sRGB || space == VIPS_INTERPRETATION_RGB16 ||
           space == VIPS_INTERPRETATION_B_W || space == VIPS_INTERPRETATION_GREY16;
}

static bool is_deep(VipsImage *image) { return image->BandFmt == VIPS_FORMAT_USHORT && is_rgb_or_grey(image); }

photos_vips_image *photos_vips_open(const char *loader, const void *bytes, size_t count, int page,
                                    photos_vips_header *header) {
    vips.vips_error_clear();
    warning[0] = 0;
    VipsImage *loaded;
    VipsBlob *blob = vips.vips_blob_new(NULL, bytes, count);
    // Not every loader knows of pages, so for the first the list of options ends early.
    int failed = vips.vips_call(loader, blob, &loaded, "access", VIPS_ACCESS_SEQUENTIAL, page ? "page" : NULL, page, NULL);
    vips.vips_area_unref(VIPS_AREA(blob));
    if (failed) return NULL;
    *header = (photos_vips_header){.width = loaded->Xsize, .height = loaded->Ysize, .orientation = 1};
    if (vips.vips_image_get_typeof(loaded, VIPS_META_ORIENTATION))
        vips.vips_image_get_int(loaded, VIPS_META_ORIENTATION, &header->orientation);
    header->is_cmyk = is_cmyk(loaded);
    header->is_deep = is_deep(loaded);
    if ((header->is_cmyk || is_rgb_or_grey(loaded)) && vips.vips_image_get_typeof(loaded, VIPS_META_ICC_NAME))
        vips.vips_image_get_blob(loaded, VIPS_META_ICC_NAME, &header->profile, &header->profile_size);
    photos_vips_image *image = calloc(1, sizeof *image);
    if (image) image->loaded = loaded;
    return image;
}

void photos_vips_release_pixels(photos_vips_image *image) {
    if (image->result) vips.g_object_unref(image->result);
    image->result = NULL;
}

void photos_vips_close(photos_vips_image *image) {
    photos_vips_release_pixels(image);
    vips.g_object_unref(image->loaded);
    free(image);
}

/// The progress callback of libvips. It cancels the work once `stop` returns true.
static void check_stop(VipsImage *image, VipsProgress *progress, bool (*stop)(void)) {
    if (stop()) vips.vips_image_set_kill(image, TRUE);
}

/// Runs an operation on the result so far, and makes its output the result.
#define STEP(operation, ...)                                                                                    \
    do {                                                                                                        \
        VipsImage *next;                                                                                        \
        if (vips.vips_call(operation, image->result ?: image->loaded, &next, ##__VA_ARGS__, NULL)) return false; \
        if (image->result) vips.g_object_unref(image->result);                                                  \
        image->result = next;                                                                                   \
    } while (0)

bool photos_vips_read(photos_vips_image *image, int x, int y, int width, int height, int shrink, bool (*stop)(void),
                      photos_plane *pixels) {
    STEP("extract_area", x, y, width, height);
    if (is_cmyk(image->loaded)) STEP("cast", VIPS_FORMAT_UCHAR, "shift", TRUE);
    else STEP("colourspace", is_deep(image->loaded) ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB);
    if (image->result->Bands > 4) STEP("extract_band", 0, "n", 4);
    if (shrink > 1) {
        bool has_alpha = image->result->Bands == 4 && !is_cmyk(image->loaded);
        if (has_alpha) STEP("premultiply");
        STEP("shrink", (double)shrink, (double)shrink);
        if (has_alpha) {
            STEP("unpremultiply");
            STEP("round", VIPS_OPERATION_ROUND_RINT);
        }
    }
    STEP("cast", is_deep(image->loaded) ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR);
    VipsImage *result = image->result;
    vips.vips_image_set_progress(result, TRUE);
    vips.g_signal_connect_data(result, "eval", G_CALLBACK(check_stop), stop, NULL, 0);
    if (vips.vips_image_wio_input(result)) return false;
    vips.vips_error_clear();
    *pixels = (photos_plane){result->data, result->Xsize, result->Ysize, result->Bands,
                             (ptrdiff_t)result->Xsize * result->Bands * (is_deep(image->loaded) ? 2 : 1)};
    return true;
}

const void *photos_vips_cmyk_profile(size_t *size) {
    static VipsBlob *profile;
    if (!profile && vips.vips_call("profile_load", "cmyk", &profile, NULL)) return NULL;
    return vips.vips_blob_get(profile, size);
}
