// Runs the vector loops, and writes each result to a file of its own in the current folder: compute RECORD...
// scripts/check-arm builds this for two processors, and compares their files.
#include "CPhotosVectors.h"
#include "files.h"
#include "photos_color.h"
#include "records.h"

#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

__attribute__((format(printf, 3, 4))) static void save(const void *bytes, size_t count, const char *format, ...) {
    char name[NAME_MAX];
    va_list values;
    va_start(values, format);
    vsnprintf(name, sizeof name, format, values);
    va_end(values);
    FILE *file = fopen(name, "wbx");
    if (!file) err(1, "%s", name);
    write_bytes(file, bytes, count);
    fclose(file);
}

static size_t size_of(photos_plane plane) { return plane.height * plane.stride; }

static photos_plane make_plane(int width, int height, int channels, int sample_size) {
    photos_plane plane = {NULL, width, height, channels, (ptrdiff_t)width * channels * sample_size};
    plane.data = calloc(size_of(plane), 1);
    if (!plane.data) err(1, "cannot make a plane");
    return plane;
}

/// Noise reaches the ends of every range, where a wrong saturation shows. It is the same in every run.
static photos_plane make_noise(int width, int height, int channels, int sample_size) {
    photos_plane plane = make_plane(width, height, channels, sample_size);
    for (size_t i = 0; i < size_of(plane); i++) plane.data[i] = random() >> 8;
    return plane;
}

/// Decodes a slice, and then damaged copies of it, which reach values that no encoder writes.
static void decode_slice(char *path) {
    enum { damaged_copies = 8, row_padding = 64 };
    contents file = read_file(path, photos_hevc_padding);
    const slice_record *record = (const void *)file.bytes;
    uint8_t *data = file.bytes + sizeof *record;
    size_t count = file.count - sizeof *record;
    for (int copy = 0; copy <= damaged_copies; copy++) {
        photos_plane samples = make_plane(record->settings.width + row_padding, record->settings.height * 3 / 2, 1, 1);
        bool is_decoded =
            photos_hevc_decode(&record->settings, record->factors, data, count, samples.data, samples.stride);
        if (copy == 0 && !is_decoded) errx(1, "%s: the decoder declined it", path);
        save(samples.data, size_of(samples), "%s-%d-%s", basename(path), copy, is_decoded ? "decoded" : "declined");
        free(samples.data);
        // Each fault lies before the earlier ones, so that the decoder gets to it.
        data[count * (damaged_copies - copy) / (damaged_copies + 1)] ^= 0x5A;
    }
}

/// Points a recorded decompressor at the record's own tables, since its pointers were those of another process.
static void restore_pointers(jpeg_record *record, struct jpeg_source_mgr *source) {
    j_decompress_ptr codec = &record->codec;
    codec->src = source;
    codec->comp_info = record->components;
    for (int i = 0; i < max_components; i++) codec->cur_comp_info[i] = &record->components[i];
    for (int i = 0; i < NUM_QUANT_TBLS; i++) codec->quant_tbl_ptrs[i] = &record->quantizers[i];
    for (int i = 0; i < NUM_HUFF_TBLS; i++) {
        codec->dc_huff_tbl_ptrs[i] = &record->dc_tables[i];
        codec->ac_huff_tbl_ptrs[i] = &record->ac_tables[i];
    }
}

static bool never_stop(void) { return false; }

/// Decodes a JPEG at each of its eight scales.
static void shrink_jpeg(char *path) {
    enum { threads = 2 };
    contents file = read_file(path, 0);
    jpeg_record *record = (void *)file.bytes;
    struct jpeg_source_mgr source = {.next_input_byte = file.bytes + sizeof *record,
                                     .bytes_in_buffer = file.count - sizeof *record};
    restore_pointers(record, &source);
    photos_jpeg_reader reader = {.codec = record->codec};
    const int count = reader.codec.num_components;
    for (int side = 1; side <= DCTSIZE; side++) {
        photos_jpeg_component components[max_components];
        photos_plane planes[max_components];
        if (!photos_jpeg_plan_shrink(&reader, side, side, components)) errx(1, "%s: not baseline", path);
        for (int i = 0; i < count; i++)
            planes[i] = make_plane(components[i].padded_width, components[i].padded_height, 1, 1);
        if (!photos_jpeg_shrink(&reader, components, planes, INT_MAX, threads, never_stop))
            errx(1, "%s: the reader declined it", path);
        for (int i = 0; i < count; i++) save(planes[i].data, size_of(planes[i]), "%s-%d-%d", basename(path), side, i);
    }
}

/// The widths give filters of one, two and more groups of taps. The narrow window is less than one vector wide.
static void resample(int channels, int sample_size) {
    static const int widths[] = {1, 7, 40, 101, 150, 333};
    static const photos_window windows[] = {{0, 0, 203, 67}, {10.3, 4.6, 150.2, 51.7}, {90, 20, 9, 9}};
    photos_plane input = make_noise(203, 67, channels, sample_size);
    for (int window = 0; window < COUNT(windows); window++)
        for (int i = 0; i < COUNT(widths); i++) {
            photos_plane output = make_plane(widths[i], widths[i] / 3 + 1, channels, sample_size);
            if (!photos_resample(input, sample_size, windows[window], output)) errx(1, "cannot resample");
            save(output.data, size_of(output), "resample-%dx%d-%d-%d", channels, sample_size, window, widths[i]);
        }
}

static void multiply_vectors(int length) {
    enum { row_count = 100, largest_weight = 4096 };
    photos_plane matrix = make_noise(length, row_count, 1, 1);
    int16_t query[length];
    int32_t rows[row_count], products[row_count];
    for (int i = 0; i < length; i++) query[i] = random() % (2 * largest_weight) - largest_weight;
    for (int i = 0; i < row_count; i++) rows[i] = random() % row_count;
    photos_dot_products(query, (const int8_t *)matrix.data, length, rows, row_count, products);
    save(products, sizeof products, "products-%d", length);
}

static void convert_colors(void) {
    static const float ycbcr[12] = {1, 0, 1.402, -179.456, 1, -0.344, -0.714, 135.459, 1, 1.772, 0, -226.816};
    float lights[3][256][4];
    for (int plane = 0; plane < 3; plane++)
        for (int level = 0; level < 256; level++)
            for (int channel = 0; channel < 4; channel++)
                lights[plane][level][channel] = level / (plane == channel ? 200.0f : -2000.0f);
    photos_plane planes[3] = {make_noise(202, 66, 1, 1), make_noise(101, 33, 1, 1), make_noise(101, 33, 1, 1)};
    photos_plane output = make_plane(202, 66, 4, 1);
    photos_compose(planes, ycbcr, photos_make_shaper(lights), output);
    save(output.data, size_of(output), "colors");
}

static void shrink_deep_samples(void) {
    enum { bits = 16, across = 2, down = 3 };
    photos_plane output = make_plane(300, 200, 1, 2);
    photos_plane input = make_noise(output.width * across, output.height * down, 1, 2);
    photos_shrink_deep(input, bits, false, across, down, output);
    save(output.data, size_of(output), "deep-boxes");
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        if (strstr(basename(arguments[i]), "hevc")) decode_slice(arguments[i]);
        else shrink_jpeg(arguments[i]);
    }
    for (int channels = 1; channels <= 4; channels++)
        for (int sample_size = 1; sample_size <= 2; sample_size++) resample(channels, sample_size);
    for (int length = 32; length <= 768; length += 32) multiply_vectors(length);
    convert_colors();
    shrink_deep_samples();
}
