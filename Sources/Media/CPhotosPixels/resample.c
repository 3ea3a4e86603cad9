// Each output row is filtered down its columns first, where neighbouring samples share a weight, and then along.
#include "CPhotosPixels.h"
#include "intrinsics.h"
#include "vectors.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    lobes = 3,
    weight_bits = 14,
    // Fraction bits that the row between the two passes keeps.
    row_bits = 6,
    down_shift = weight_bits - row_bits,
    along_shift = weight_bits + row_bits,
    // The second pass takes this many taps, of this many outputs, at a time.
    group = 8,
};

/// For each output, `taps` weights that apply from the input sample `first`.
typedef struct {
    int taps;
    int *first, *used;
    int16_t *weights;
} filter;

static int round_up(int value, int unit) { return (value + unit - 1) / unit * unit; }

enum { kernel_steps = 1024 };
static float kernel_table[lobes * kernel_steps + 1];

static void tabulate_kernel(void) {
    kernel_table[0] = 1;
    for (int i = 1; i < lobes * kernel_steps; i++) {
        float angle = (float)M_PI * i / kernel_steps;
        kernel_table[i] = lobes * sinf(angle) * sinf(angle / lobes) / (angle * angle);
    }
}

/// The weight that the Lanczos filter gives a sample at this distance.
static float kernel(double distance) {
    double index = fabs(distance) * kernel_steps + 0.5;
    return index < lobes * kernel_steps ? kernel_table[(int)index] : 0;
}

/// Computes the weights that resample `length` inputs from `start` to `outputs`. False when out of memory.
static bool make_filter(filter *f, int inputs, double start, double length, int outputs) {
    double step = length / outputs, stretch = fmax(step, 1), reach = lobes * stretch, squeeze = 1 / stretch;
    bool copies = step == 1 && start == floor(start);
    f->taps = round_up((int)fmin(floor(2 * reach) + 1, inputs), group);
    f->first = calloc(round_up(outputs, group), sizeof(int));
    f->used = calloc(outputs, sizeof(int));
    f->weights = calloc((size_t)round_up(outputs, group) * f->taps, sizeof(int16_t));
    if (!f->first || !f->used || !f->weights) return false;
    for (int i = 0; i < outputs; i++) {
        double centre = fmin(fmax(start + (i + 0.5) * step - 0.5, -0.5), inputs - 0.5);
        int first = (int)fmax(ceil(centre - reach), 0), last = (int)fmin(floor(centre + reach), inputs - 1);
        if (copies) first = last = (int)fmax(centre, 0);
        double total = 0, sum = 0;
        for (int j = first; j <= last; j++) total += kernel((j - centre) * squeeze);
        // Rounding the running sum makes the weights add up exactly, however many and small they are.
        double scale = (1 << weight_bits) / total;
        for (int j = first, given = 0; j <= last; j++) {
            sum += kernel((j - centre) * squeeze);
            int due = (int)floor(sum * scale + 0.5);
            f->weights[(size_t)i * f->taps + j - first] = due - given;
            given = due;
        }
        f->first[i] = first;
        f->used[i] = last - first + 1;
    }
    return true;
}

static void free_filter(filter *f) {
    free(f->first);
    free(f->used);
    free(f->weights);
}

/// The vertical pass. It adds `taps` weighted input rows into one row of 16-bit values.
static void down_portable(const uint8_t *top, ptrdiff_t stride, const int16_t *weights, int taps, int16_t *row,
                          int count) {
    enum { run = 256 };
    for (int x = 0; x < count; x += run) {
        int32_t sums[run] = {0};
        int length = least(count - x, run);
        for (int tap = 0; tap < taps; tap++)
            for (int i = 0; i < length; i++) sums[i] += top[tap * stride + x + i] * weights[tap];
        for (int i = 0; i < length; i++) row[x + i] = (sums[i] + (1 << (down_shift - 1))) >> down_shift;
    }
}

/// The horizontal pass. It filters such a row into `count` samples of 8 bits.
static void along_portable(const int16_t *row, const filter *f, uint8_t *output, int count) {
    for (int x = 0; x < count; x++) {
        const int16_t *samples = row + f->first[x], *weights = f->weights + (size_t)x * f->taps;
        int32_t sum = 1 << (along_shift - 1);
        for (int tap = 0; tap < f->taps; tap++) sum += samples[tap] * weights[tap];
        output[x] = clamp(sum >> along_shift, 0, 255);
    }
}

#ifdef HAS_INTRINSICS
/// The vertical pass, as in `down_portable`, with AVX2 or NEON.
X86_FEATURES("avx2") static void down_vectors(const uint8_t *top, ptrdiff_t stride, const int16_t *weights, int taps,
                                              int16_t *row, int count) {
    if (count < 32) return down_portable(top, stride, weights, taps, row, count);
    const __m256i zero = _mm256_setzero_si256();
    for (int next = 0; next < count; next += 32) {
        int x = next + 32 <= count ? next : count - 32;
        __m256i sums[4];
        for (int i = 0; i < 4; i++) sums[i] = _mm256_set1_epi32(1 << (down_shift - 1));
        for (int tap = 0; tap < taps; tap += 2) {
            // After an odd last tap the next weight is zero, but the next row may not exist.
            const uint8_t *upper = top + tap * stride + x, *lower = tap + 1 < taps ? upper + stride : upper;
            int32_t pair;
            memcpy(&pair, weights + tap, sizeof pair);
            __m256i weight = _mm256_set1_epi32(pair);
            __m256i a = _mm256_loadu_si256((const void *)upper), b = _mm256_loadu_si256((const void *)lower);
            __m256i low = _mm256_unpacklo_epi8(a, b), high = _mm256_unpackhi_epi8(a, b);
            sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(_mm256_unpacklo_epi8(low, zero), weight));
            sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(_mm256_unpackhi_epi8(low, zero), weight));
            sums[2] = _mm256_add_epi32(sums[2], _mm256_madd_epi16(_mm256_unpacklo_epi8(high, zero), weight));
            sums[3] = _mm256_add_epi32(sums[3], _mm256_madd_epi16(_mm256_unpackhi_epi8(high, zero), weight));
        }
        for (int i = 0; i < 4; i++) sums[i] = _mm256_srai_epi32(sums[i], down_shift);
        __m256i low = _mm256_packs_epi32(sums[0], sums[1]), high = _mm256_packs_epi32(sums[2], sums[3]);
        _mm256_storeu_si256((void *)(row + x), _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((void *)(row + x + 16), _mm256_permute2x128_si256(low, high, 0x31));
    }
}

/// The horizontal pass, eight outputs at a time. It writes whole groups, so `output` needs room to spare.
X86_FEATURES("avx2") INLINE void along_groups(const int16_t *row, const int16_t *weights, const int *first, size_t taps,
                                              uint8_t *output, int count) {
    for (int x = 0; x < count; x += group, first += group, weights += group * taps) {
        __m256i sums[4] = {0};
        for (size_t tap = 0; tap < taps; tap += group)
            for (int i = 0; i < 4; i++) {
                __m256i samples =
                    _mm256_loadu2_m128i((const void *)(row + first[i + 4] + tap), (const void *)(row + first[i] + tap));
                __m256i weight = _mm256_loadu_si256((const void *)(weights + (i * taps + tap) * 2));
                sums[i] = _mm256_add_epi32(sums[i], _mm256_madd_epi16(samples, weight));
            }
        __m256i all = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
        all = _mm256_srai_epi32(_mm256_add_epi32(all, _mm256_set1_epi32(1 << (along_shift - 1))), along_shift);
        __m128i words = _mm_packs_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
        _mm_storel_epi64((void *)(output + x), _mm_packus_epi16(words, words));
    }
}

/// The horizontal pass, as in `along_portable`, with AVX2 or NEON.
X86_FEATURES("avx2") static void along_vectors(const int16_t *row, const filter *f, uint8_t *output, int count) {
    // The commonest lengths get loops of their own, unrolled.
    if (f->taps == group) return along_groups(row, f->weights, f->first, group, output, count);
    if (f->taps == 2 * group) return along_groups(row, f->weights, f->first, 2 * group, output, count);
    along_groups(row, f->weights, f->first, f->taps, output, count);
}

/// Puts the weights of outputs that share a vector next to each other, as `along_groups` reads them.
static bool pair_weights(filter *f, int outputs) {
    size_t taps = f->taps, count = round_up(outputs, group);
    int16_t *paired = aligned_alloc(sizeof(__m256i), count * taps * sizeof *paired);
    if (!paired) return false;
    for (size_t x = 0; x < count; x++)
        for (size_t tap = 0; tap < taps; tap += group)
            memcpy(paired + (x - x % group) * taps + (x % 4 * taps + tap) * 2 + x % group / 4 * group,
                   f->weights + x * taps + tap, group * sizeof *paired);
    free(f->weights);
    f->weights = paired;
    return true;
}
#endif

/// Runs both passes for every output row. It changes `columns`, and returns false when out of memory.
static bool filter_plane(photos_plane input, const filter *rows, filter *columns, photos_plane output) {
    __typeof__(down_portable) *down = down_portable;
    __typeof__(along_portable) *along = along_portable;
#ifdef HAS_INTRINSICS
    if (SUPPORTS_X86_FEATURE("avx2")) {
        if (!pair_weights(columns, output.width)) return false;
        down = down_vectors;
        along = along_vectors;
    }
#endif
    int channels = input.channels, left = columns->first[0];
    int span = columns->first[output.width - 1] + columns->used[output.width - 1] - left;
    for (int x = 0; x < output.width; x++) columns->first[x] -= left;
    int16_t *row = calloc((size_t)span * channels + columns->taps, sizeof *row);
    int16_t *channel_row = calloc(span + columns->taps, sizeof *row);
    uint8_t *line = malloc(round_up(output.width, group));
    bool ready = row && channel_row && line;
    for (int y = 0; ready && y < output.height; y++) {
        uint8_t *target = output.data + y * output.stride;
        down(input.data + rows->first[y] * input.stride + left * channels, input.stride,
             rows->weights + (size_t)y * rows->taps, rows->used[y], row, span * channels);
        if (channels == 1) {
            along(row, columns, line, output.width);
            memcpy(target, line, output.width);
            continue;
        }
        for (int channel = 0; channel < channels; channel++) {
            for (int x = 0; x < span; x++) channel_row[x] = row[x * channels + channel];
            along(channel_row, columns, line, output.width);
            for (int x = 0; x < output.width; x++) target[x * channels + channel] = line[x];
        }
    }
    free(row);
    free(channel_row);
    free(line);
    return ready;
}

/// Makes one row of 16-bit samples. Their sums do not fit the integers of the 8-bit passes, so they are floats.
WIDE static void filter_deep_row(photos_plane input, const filter *rows, int y, const filter *columns, float *row,
                                 photos_plane output) {
    int channels = input.channels, left = columns->first[0];
    int count = (columns->first[output.width - 1] + columns->used[output.width - 1] - left) * channels;
    const float unit = 1.0f / (1 << weight_bits);
    memset(row, 0, count * sizeof *row);
    for (int tap = 0; tap < rows->used[y]; tap++) {
        const uint16_t *samples = (const uint16_t *)(input.data + (rows->first[y] + tap) * input.stride);
        float weight = rows->weights[(size_t)y * rows->taps + tap] * unit;
        for (int x = 0; x < count; x++) row[x] += samples[left * channels + x] * weight;
    }
    uint16_t *target = (uint16_t *)(output.data + y * output.stride);
    for (int x = 0; x < output.width; x++) {
        const int16_t *weights = columns->weights + (size_t)x * columns->taps;
        for (int channel = 0; channel < channels; channel++) {
            const float *samples = row + (columns->first[x] - left) * channels + channel;
            float sum = 0;
            for (int tap = 0; tap < columns->used[x]; tap++) sum += samples[tap * channels] * weights[tap];
            target[x * channels + channel] = clamp(sum * unit + 0.5f, 0, UINT16_MAX);
        }
    }
}

/// Runs both passes over 16-bit samples. False when out of memory.
static bool filter_deep_plane(photos_plane input, const filter *rows, const filter *columns, photos_plane output) {
    float *row = malloc((size_t)input.width * input.channels * sizeof *row);
    if (!row) return false;
    for (int y = 0; y < output.height; y++) filter_deep_row(input, rows, y, columns, row, output);
    free(row);
    return true;
}

static bool is_plain_copy(photos_plane input, photos_window window, photos_plane output) {
    return window.width == output.width && window.height == output.height && window.x == floor(window.x) &&
           window.y == floor(window.y) && window.x >= 0 && window.y >= 0 && window.x + window.width <= input.width &&
           window.y + window.height <= input.height;
}

bool photos_resample(photos_plane input, int sample_size, photos_window window, photos_plane output) {
    if (is_plain_copy(input, window, output)) {
        size_t pixel_size = input.channels * sample_size;
        const uint8_t *corner = input.data + (ptrdiff_t)window.y * input.stride + (size_t)window.x * pixel_size;
        for (int y = 0; y < output.height; y++)
            memcpy(output.data + y * output.stride, corner + y * input.stride, output.width * pixel_size);
        return true;
    }
    static pthread_once_t tabulated = PTHREAD_ONCE_INIT;
    pthread_once(&tabulated, tabulate_kernel);
    filter rows = {0}, columns = {0};
    bool done = make_filter(&rows, input.height, window.y, window.height, output.height) &&
                make_filter(&columns, input.width, window.x, window.width, output.width) &&
                (sample_size == 1 ? filter_plane(input, &rows, &columns, output)
                                  : filter_deep_plane(input, &rows, &columns, output));
    free_filter(&rows);
    free_filter(&columns);
    return done;
}
