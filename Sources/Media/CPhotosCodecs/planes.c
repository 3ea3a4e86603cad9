#include "photos_color.h"

#include "vectors.h"
#include <string.h>

enum { run = 1024, widest_box = 16, scale_bits = 22 };

/// Adds up each `across` column sums, and scales the total to one 8-bit sample.
INLINE void average(const uint16_t *restrict sums, int across, uint32_t scale, uint8_t *restrict to, int count) {
    for (int x = 0; x < count; x++) {
        uint32_t sum = 0;
        for (int i = 0; i < across; i++) sum += sums[x * across + i];
        to[x] = least((sum * scale + (1 << (scale_bits - 1))) >> scale_bits, 255);
    }
}

/// Averages boxes of 2 by 2 or 4 by 4 samples of 8 bits into one row. Their sums need only a shift.
INLINE void average_boxes(
    const uint8_t *restrict from, ptrdiff_t stride, int log_side, uint8_t *restrict to, int count) {
    typedef uint16_t two __attribute__((aligned(1), may_alias));
    typedef uint32_t four __attribute__((aligned(1), may_alias));
    for (int x = 0; x < count; x++) {
        // Even and odd samples are added a word at a time.
        uint32_t sums = 0;
        for (int y = 0; y < 1 << log_side; y++) {
            const uint8_t *row = from + y * stride;
            uint32_t word = log_side == 1 ? ((const two *)row)[x] : ((const four *)row)[x];
            sums += (word & 0x00FF00FF) + (word >> 8 & 0x00FF00FF);
        }
        to[x] = ((sums & 0xFFFF) + (sums >> 16) + (1 << (2 * log_side - 1))) >> 2 * log_side;
    }
}

/// Shrinks `side` rows to one, by a factor `side` of 2 or 4 in each direction.
WIDE static void shrink_row(const uint8_t *from, ptrdiff_t stride, int side, uint8_t *to, int count) {
    side == 2 ? average_boxes(from, stride, 1, to, count) : average_boxes(from, stride, 2, to, count);
}

/// Shrinks `count` columns of `rows` rows to one row.
WIDE static void shrink_run(const uint8_t *from, ptrdiff_t stride, int rows, int count, int across, uint32_t scale,
                            uint8_t *to, int outputs) {
    uint16_t sums[run + widest_box];
    memset(sums, 0, count * sizeof *sums);
    for (int y = 0; y < rows; y++, from += stride)
        for (int x = 0; x < count; x++) sums[x] += from[x];
    for (int x = count; x < outputs * across; x++) sums[x] = sums[count - 1];
    // A constant width lets the compiler use vectors.
    switch (across) {
    case 1: return average(sums, 1, scale, to, outputs);
    case 2: return average(sums, 2, scale, to, outputs);
    case 4: return average(sums, 4, scale, to, outputs);
    default: return average(sums, across, scale, to, outputs);
    }
}

void photos_shrink(photos_plane input, int across, int down, photos_plane output) {
    int width = least(input.width, output.width * across);
    for (int y = 0; y < output.height && y * down < input.height; y++) {
        const uint8_t *from = input.data + y * down * input.stride;
        uint8_t *to = output.data + y * output.stride;
        if (across == 1 && down == 1) {
            memcpy(to, from, width);
            continue;
        }
        int rows = least(down, input.height - y * down);
        if ((across == 2 || across == 4) && rows == across && width % across == 0) {
            shrink_row(from, input.stride, across, to, width / across);
            continue;
        }
        uint32_t scale = (double)(1 << scale_bits) / (rows * across) + 0.5;
        for (int x = 0; x < width; x += run) {
            int count = least(run, width - x);
            shrink_run(from + x, input.stride, rows, count, across, scale, to + x / across,
                       (count + across - 1) / across);
        }
    }
}

/// Shrinks `count` columns of `rows` rows of deep samples to one row.
WIDE static void shrink_deep_run(const uint8_t *from, ptrdiff_t stride, int rows, int count, int across, float scale,
                                 uint16_t *to) {
    int outputs = (count + across - 1) / across;
    int32_t sums[run + widest_box];
    memset(sums, 0, count * sizeof *sums);
    for (int y = 0; y < rows; y++, from += stride)
        for (int x = 0; x < count; x++) sums[x] += ((const uint16_t *)from)[x];
    for (int x = count; x < outputs * across; x++) sums[x] = sums[count - 1];
    // Neighbours are added in pairs, until each box is one sum.
    for (int length = outputs * across / 2; length >= outputs; length /= 2)
        for (int x = 0; x < length; x++) sums[x] = sums[2 * x] + sums[2 * x + 1];
    for (int x = 0; x < outputs; x++) to[x] = least(sums[x] * scale + 0.5f, UINT16_MAX);
}

void photos_shrink_deep(photos_plane input, int bits, bool plain_shift, int across, int down, photos_plane output) {
    float unit = plain_shift ? 257.0f / (1 << (bits - 8)) : 65535.0f / ((1 << bits) - 1);
    int width = least(input.width, output.width * across);
    for (int y = 0; y < output.height && y * down < input.height; y++) {
        const uint8_t *from = input.data + y * down * input.stride;
        uint16_t *to = (uint16_t *)(output.data + y * output.stride);
        int rows = least(down, input.height - y * down);
        for (int x = 0; x < width; x += run)
            shrink_deep_run(from + x * sizeof *to, input.stride, rows, least(run, width - x), across,
                            unit / (rows * across), to + x / across);
    }
}

void photos_extract_channel(photos_plane input, int sample_size, int channel, photos_plane output) {
    for (int y = 0; y < output.height; y++) {
        const uint8_t *from = input.data + y * input.stride + channel * sample_size;
        uint8_t *to = output.data + y * output.stride;
        if (sample_size == 1)
            for (int x = 0; x < output.width; x++) to[x] = from[x * input.channels];
        else
            for (int x = 0; x < output.width; x++) ((uint16_t *)to)[x] = ((const uint16_t *)from)[x * input.channels];
    }
}

bool photos_is_opaque(photos_plane alpha, int sample_size) {
    uint8_t common = 255;
    for (int y = 0; y < alpha.height && common == 255; y++)
        for (int x = 0; x < alpha.width * sample_size; x++) common &= alpha.data[y * alpha.stride + x];
    return common == 255;
}

void photos_insert_channel(photos_plane input, bool inverted, int channel, photos_plane output) {
    for (int y = 0; y < output.height; y++) {
        const uint8_t *from = input.data + y * input.stride;
        uint8_t *to = output.data + y * output.stride + channel;
        for (int x = 0; x < output.width; x++) to[x * output.channels] = inverted ? 255 - from[x] : from[x];
    }
}
