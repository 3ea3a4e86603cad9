#include "jpeg_errors.h"

#include <stdlib.h>
#include <string.h>

enum { band_height = 2 * DCTSIZE };

/// A growing buffer. libjpeg's own cannot be freed safely after an error.
typedef struct {
    struct jpeg_destination_mgr manager;
    uint8_t *bytes;
    size_t capacity;
} destination;

static void do_nothing(j_compress_ptr codec) { (void)codec; }

/// Doubles the output buffer when libjpeg has filled it.
static boolean grow(j_compress_ptr codec) {
    destination *output = (destination *)codec->dest;
    size_t capacity = output->capacity ? 2 * output->capacity : 1 << 16;
    uint8_t *bytes = realloc(output->bytes, capacity);
    if (!bytes) ERREXIT1(codec, JERR_OUT_OF_MEMORY, 0);
    output->manager.next_output_byte = bytes + output->capacity;
    output->manager.free_in_buffer = capacity - output->capacity;
    output->bytes = bytes;
    output->capacity = capacity;
    return TRUE;
}

static void write_rgba(j_compress_ptr codec, photos_plane pixels) {
    while (codec->next_scanline < codec->image_height) {
        JSAMPROW row = pixels.data + codec->next_scanline * pixels.stride;
        jpeg_write_scanlines(codec, &row, 1);
    }
}

/// Gives libjpeg three planes of 4:2:0 YCbCr, a band at a time. libjpeg reads whole blocks, so each band is copied with
/// its last column and row repeated.
static void write_planes(j_compress_ptr codec, const photos_plane *planes) {
    JSAMPARRAY bands[3];
    for (int i = 0; i < 3; i++)
        bands[i] = codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, planes[i].width + DCTSIZE, band_height);
    for (int band = 0; codec->next_scanline < codec->image_height; band++) {
        for (int i = 0; i < 3; i++) {
            int count = i == 0 ? band_height : band_height / 2, width = planes[i].width;
            for (int y = 0; y < count; y++) {
                int source = band * count + y < planes[i].height ? band * count + y : planes[i].height - 1;
                memcpy(bands[i][y], planes[i].data + source * planes[i].stride, width);
                memset(bands[i][y] + width, bands[i][y][width - 1], DCTSIZE);
            }
        }
        jpeg_write_raw_data(codec, bands, band_height);
    }
}

static bool encode(j_compress_ptr codec, destination *output, const photos_plane *planes, bool planar, int quality,
                   bool is_grey) {
    if (setjmp(((jpeg_errors *)codec->err)->escape)) return false;
    jpeg_create_compress(codec);
    codec->dest = &output->manager;
    grow(codec);
    codec->image_width = planes[0].width;
    codec->image_height = planes[0].height;
    codec->input_components = planar ? 3 : 4;
    codec->in_color_space = planar ? JCS_YCbCr : JCS_EXT_RGBX;
    jpeg_set_defaults(codec);
    if (is_grey) jpeg_set_colorspace(codec, JCS_GRAYSCALE);
    jpeg_set_quality(codec, quality, TRUE);
    codec->raw_data_in = planar;
    if (!planar && quality >= photos_jpeg_full_chroma_quality)
        codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    planar ? write_planes(codec, planes) : write_rgba(codec, planes[0]);
    jpeg_finish_compress(codec);
    return true;
}

uint8_t *photos_jpeg_encode(const photos_plane *planes, int plane_count, int quality, bool is_grey, size_t *count,
                            photos_message *message) {
    jpeg_errors errors;
    struct jpeg_compress_struct codec = {.err = catch_jpeg_errors(&errors, message)};
    destination output = {
        .manager = {.init_destination = do_nothing, .empty_output_buffer = grow, .term_destination = do_nothing}};
    bool done = encode(&codec, &output, planes, plane_count == 3, quality, is_grey);
    jpeg_destroy_compress(&codec);
    *count = output.capacity - output.manager.free_in_buffer;
    if (done) return output.bytes;
    free(output.bytes);
    return NULL;
}
