#include "loading.h"
#include "photos_stills.h"

#include <libraw/libraw.h>
#include <stdio.h>
#include <stdlib.h>

#define LIBRAW(X)                                                                                                     \
    X(libraw_init) X(libraw_open_buffer) X(libraw_unpack) X(libraw_unpack_thumb) X(libraw_dcraw_process)              \
    X(libraw_recycle) X(libraw_close) X(libraw_strerror)                                                              \
    X(libraw_set_progress_handler) X(libraw_adjust_sizes_info_only)
#define POINTER(name) __typeof__(name) *name;
#define TEXT(number) #number
#define FILE_NAME(version) "libraw_r.so." TEXT(version)

static struct { LIBRAW(POINTER) } libraw;
static PHOTOS_LOADER(load, libraw, FILE_NAME(LIBRAW_SHLIB_CURRENT), LIBRAW)

struct photos_raw {
    const void *bytes;
    size_t count;
    libraw_data_t *data;
};

bool photos_load_raw(void) { return load(); }

/// Whether a result of LibRaw means success. If not, it writes the cause to `message`.
static bool succeeds(int code, photos_message *message) {
    // Positive codes are values of errno, which here mean that the data ran out.
    const char *cause = code > 0 ? "the RAW data ends early" : libraw.libraw_strerror(code);
    if (code != LIBRAW_SUCCESS) snprintf(message->text, sizeof message->text, "%s", cause);
    return code == LIBRAW_SUCCESS;
}

static bool open_data(photos_raw *raw, photos_message *message) {
    return succeeds(libraw.libraw_open_buffer(raw->data, (void *)raw->bytes, raw->count), message);
}

photos_raw *photos_raw_open(const void *bytes, size_t count, photos_raw_header *header, photos_message *message) {
    photos_raw *raw = calloc(1, sizeof *raw);
    if (!raw) return NULL;
    *raw = (photos_raw){bytes, count, libraw.libraw_init(0)};
    if (!raw->data || !open_data(raw, message)) {
        photos_raw_close(raw);
        return NULL;
    }
    libraw_data_t *data = raw->data;
    static const int orientation_of_flip[8] = {1, 2, 4, 3, 5, 8, 6, 7};
    int orientation = orientation_of_flip[data->sizes.flip & 7];
    // This gives the developed size of sensors whose pixels are diagonal or not square.
    data->params.user_flip = 0;
    libraw.libraw_adjust_sizes_info_only(data);
    *header = (photos_raw_header){data->sizes.iwidth,    data->sizes.iheight, orientation,
                                  data->other.timestamp, data->idata.make,    data->idata.model};
    return raw;
}

void photos_raw_close(photos_raw *raw) {
    if (raw->data) libraw.libraw_close(raw->data);
    free(raw);
}

const void *photos_raw_preview(photos_raw *raw, size_t *count) {
    libraw_thumbnail_t *thumbnail = &raw->data->thumbnail;
    if (libraw.libraw_unpack_thumb(raw->data) || thumbnail->tformat != LIBRAW_THUMBNAIL_JPEG) return NULL;
    *count = thumbnail->tlength;
    return thumbnail->thumb;
}

/// LibRaw's progress callback. It cancels the work once `stop` returns true.
static int check_stop(void *stop, enum LibRaw_progress stage, int step, int steps) { return ((bool (*)(void))stop)(); }

bool photos_raw_develop(photos_raw *raw, bool half_size, bool (*stop)(void), photos_plane *pixels, int *colors,
                        photos_message *message) {
    libraw_data_t *data = raw->data;
    data->params.half_size = half_size;
    data->params.use_camera_wb = 1;
    enum { pro_photo = 4 };
    data->params.output_color = pro_photo;
    libraw.libraw_set_progress_handler(data, check_stop, stop);
    // Measuring the picture changed its sizes, so it is opened afresh.
    if (!open_data(raw, message) || !succeeds(libraw.libraw_unpack(data), message) ||
        !succeeds(libraw.libraw_dcraw_process(data), message))
        return false;
    int width = data->sizes.width;
    *pixels = (photos_plane){(uint8_t *)data->image, width, data->sizes.height, 4, width * sizeof *data->image};
    *colors = data->idata.colors == 1 ? 1 : 3;
    return true;
}

void photos_raw_release(photos_raw *raw) { libraw.libraw_recycle(raw->data); }
