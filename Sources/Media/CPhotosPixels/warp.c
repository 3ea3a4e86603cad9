// Reads a plane along slanted rows, through a bicubic filter.
#include "CPhotosPixels.h"

#include "vectors.h"
#include <math.h>
#include <pthread.h>
#include <string.h>

typedef float floats __attribute__((vector_size(16)));
typedef int32_t integers __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(4)));
typedef uint16_t words __attribute__((vector_size(8)));

// Positions have this many bits after the point, so that a long row gathers no error.
enum { fraction_bits = 32, place_bits = 8, places = 1 << place_bits };

/// The weights of Catmull and Rom for four neighbours, at each place between the middle two.
static floats weights[places];

static void tabulate_weights(void) {
    const floats cubic = {-0.5f, 1.5f, -1.5f, 0.5f}, square = {1, -2.5f, 2, -0.5f};
    const floats linear = {-0.5f, 0, 0.5f, 0}, constant = {0, 1, 0, 0};
    for (int step = 0; step < places; step++) {
        float place = (float)step / places;
        weights[step] = ((cubic * place + square) * place + linear) * place + constant;
    }
}

/// Returns four neighbours of a row, which must lie inside the plane.
INLINE floats four_inside(const uint8_t *first, int sample_size) {
    bytes narrow;
    words deep;
    memcpy(sample_size == 1 ? (void *)&narrow : (void *)&deep, first, 4 * sample_size);
    integers samples =
        sample_size == 1 ? __builtin_convertvector(narrow, integers) : __builtin_convertvector(deep, integers);
    return __builtin_convertvector(samples, floats);
}

/// Returns four neighbours of a row. Beyond an edge of the plane its outermost samples repeat.
static floats four_at_edge(photos_plane plane, int sample_size, int left, int row) {
    const uint8_t *line = plane.data + clamp(row, 0, plane.height - 1) * plane.stride;
    floats samples;
    for (int lane = 0; lane < 4; lane++) {
        int column = clamp(left + lane, 0, plane.width - 1);
        samples[lane] = sample_size == 1 ? line[column] : ((const uint16_t *)line)[column];
    }
    return samples;
}

INLINE void warp_row(photos_plane input, int sample_size, photos_slant slant, uint8_t *restrict output, int count) {
    const double unit = 1ll << fraction_bits;
    const int64_t step_x = llrint(slant.step_x * unit), step_y = llrint(slant.step_y * unit);
    int64_t x = llrint(slant.x * unit), y = llrint(slant.y * unit);
    for (int column = 0; column < count; column++, x += step_x, y += step_y) {
        const floats across = weights[x >> (fraction_bits - place_bits) & (places - 1)];
        const floats down = weights[y >> (fraction_bits - place_bits) & (places - 1)];
        const int left = (x >> fraction_bits) - 1, top = (y >> fraction_bits) - 1;
        floats sums = {0};
        if (__builtin_expect(left >= 0 && top >= 0 && left + 3 < input.width && top + 3 < input.height, 1)) {
            const uint8_t *corner = input.data + top * input.stride + left * sample_size;
            for (int row = 0; row < 4; row++) sums += four_inside(corner + row * input.stride, sample_size) * down[row];
        } else {
            for (int row = 0; row < 4; row++) sums += four_at_edge(input, sample_size, left, top + row) * down[row];
        }
        sums *= across;
        const int level = (sums[0] + sums[2]) + (sums[1] + sums[3]) + 0.5f;
        if (sample_size == 1) output[column] = clamp(level, 0, UINT8_MAX);
        else ((uint16_t *)output)[column] = clamp(level, 0, UINT16_MAX);
    }
}

WIDE static void warp(photos_plane input, int sample_size, photos_slant slant, uint8_t *output, int count) {
    if (sample_size == 1) warp_row(input, 1, slant, output, count);
    else warp_row(input, 2, slant, output, count);
}

void photos_warp_row(photos_plane input, int sample_size, photos_slant slant, void *output, int count) {
    static pthread_once_t tabulated = PTHREAD_ONCE_INIT;
    pthread_once(&tabulated, tabulate_weights);
    warp(input, sample_size, slant, output, count);
}
