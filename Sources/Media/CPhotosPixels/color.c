#include "CPhotosPixels.h"

#include "vectors.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef int32_t light __attribute__((vector_size(16)));

enum { mix_bits = 14, linear_one = 1 << 14 };

struct photos_shaper {
    light adds[3][256];
    uint8_t encoded[linear_one + 1];
};

photos_shaper *photos_make_shaper(const void *lights) {
    photos_shaper *shaper = aligned_alloc(_Alignof(photos_shaper), sizeof *shaper);
    if (!shaper) abort();
    const float(*values)[4] = lights;
    for (int i = 0; i < 3 * 256; i++)
        for (int c = 0; c < 4; c++) shaper->adds[i / 256][i % 256][c] = lrintf(values[i][c] * linear_one);
    for (int i = 0; i <= linear_one; i++) {
        float value = (float)i / linear_one;
        shaper->encoded[i] = lrintf(255 * (value <= 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f));
    }
    return shaper;
}

/// Converts a row of RGBA pixels in place.
WIDE static void shape_row(const photos_shaper *restrict shaper, uint8_t *restrict pixel, int count) {
    for (int x = 0; x < count; x++, pixel += 4) {
        light color = shaper->adds[0][pixel[0]] + shaper->adds[1][pixel[1]] + shaper->adds[2][pixel[2]];
        color = __builtin_elementwise_min(__builtin_elementwise_max(color, (light){0}), (light){0} + linear_one);
        for (int c = 0; c < 3; c++) pixel[c] = shaper->encoded[(uint32_t)color[c]];
    }
}

void photos_shape(const photos_shaper *shaper, photos_plane pixels) {
    for (int y = 0; y < pixels.height; y++) shape_row(shaper, pixels.data + y * pixels.stride, pixels.width);
}

/// Makes a row of opaque RGBA pixels from weighted sums of the rows of three planes.
WIDE static void mix_row(const uint8_t *restrict a, const uint8_t *restrict b, const uint8_t *restrict c,
                         const int32_t (*restrict weights)[4], uint32_t *restrict pixels, int count) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red is packed into the low byte");
    for (int x = 0; x < count; x++) {
        uint32_t pixel = 0xFFu << 24;
        for (int i = 0; i < 3; i++) {
            int value = (weights[i][0] * a[x] + weights[i][1] * b[x] + weights[i][2] * c[x] + weights[i][3]) >> mix_bits;
            pixel |= least(most(value, 0), 255) << 8 * i;
        }
        pixels[x] = pixel;
    }
}

/// Writes each sample twice, to widen subsampled chroma. Returns `to`.
static const uint8_t *double_samples(const uint8_t *restrict from, uint8_t *restrict to, int count) {
    for (int x = 0; x < count; x++) to[2 * x] = to[2 * x + 1] = from[x];
    return to;
}

void photos_compose(const photos_plane *planes, const float *mix, const photos_shaper *shaper, photos_plane output) {
    int32_t weights[3][4];
    for (int i = 0; i < 12; i++) weights[i / 4][i % 4] = lrintf((mix[i] + (i % 4 == 3 ? 0.5f : 0)) * (1 << mix_bits));
    enum { run = 1024 };
    int halved = planes[1].width < output.width || planes[1].height < output.height;
    uint8_t doubled[2][run];
    for (int y = 0; y < output.height; y++)
        for (int x = 0; x < output.width; x += run) {
            int count = least(run, output.width - x);
            const uint8_t *rest[2];
            for (int i = 0; i < 2; i++) {
                rest[i] = planes[i + 1].data + (y >> halved) * planes[i + 1].stride + (x >> halved);
                if (halved) rest[i] = double_samples(rest[i], doubled[i], (count + 1) / 2);
            }
            uint8_t *pixels = output.data + y * output.stride + 4 * x;
            mix_row(planes[0].data + y * planes[0].stride + x, rest[0], rest[1], weights, (uint32_t *)pixels, count);
            if (shaper) shape_row(shaper, pixels, count);
        }
}
