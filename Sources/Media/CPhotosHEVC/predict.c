// Predicts a block from the samples on its left and above it (8.4.4.2).
#include "blocks.h"

#ifdef HAS_INTRINSICS
#include "intrinsics.h"

#include <stdlib.h>

// An edge starts at index `before`, after the corner and room for projected samples. Vectors read past its end.
enum { before = 2 * largest_side, edge_room = before + 3 * largest_side };

/// Copies the samples on a block's left and above it, and fills in those that are not decoded yet.
FAST INLINE void gather_edges(const block *target, neighbours known, int side, uint8_t *left, uint8_t *above) {
    const uint8_t *const beside = target->samples - 1, *const over = target->samples - target->stride;
    const ptrdiff_t stride = target->stride;
    if (known.left) {
        for (int y = 0; y < side; y++) left[y] = beside[y * stride];
        if (known.left == side) memset(left + side, left[side - 1], side);
        else
            for (int y = side; y < 2 * side; y++) left[y] = beside[least(y, known.left - 1) * stride];
    } else {
        memset(left, known.above ? over[0] : 128, 2 * side);
    }
    if (known.above) {
        memcpy(above, over, 2 * side);
        memset(above + known.above, over[known.above - 1], side);
    } else {
        memset(above, left[0], 2 * side);
    }
    left[-1] = above[-1] = known.left && known.above ? over[-1] : left[0];
}

/// Whether the edge of a largest block is close enough to a linear ramp for strong smoothing.
FAST INLINE bool is_straight(const uint8_t *edge) {
    return abs(edge[-1] + edge[2 * largest_side - 1] - 2 * edge[largest_side - 1]) < 8;
}

/// Replaces an edge with the linear ramp between its ends, which is strong smoothing.
FAST INLINE void straighten(const uint8_t *edge, uint8_t *restrict result) {
    const uint16_t first = edge[-1], last = edge[2 * largest_side - 1];
    for (int i = 0; i < 2 * largest_side; i++) result[i] = (uint16_t)((63 - i) * first + (i + 1) * last + 32) >> 6;
}

/// Filters an edge with the weights 1, 2, 1.
FAST INLINE void smooth(const uint8_t *edge, int side, uint8_t *restrict result) {
    for (int i = 0; i < 2 * side; i += 16) {
        __m128i a = _mm_loadu_si128((const void *)(edge + i - 1)), b = _mm_loadu_si128((const void *)(edge + i + 1));
        __m128i rounded_down = _mm_sub_epi8(_mm_avg_epu8(a, b), (a ^ b) & _mm_set1_epi8(1));
        _mm_storeu_si128((void *)(result + i), _mm_avg_epu8(rounded_down, _mm_loadu_si128((const void *)(edge + i))));
    }
    result[2 * side - 1] = edge[2 * side - 1];
}

FAST INLINE void predict_planar(uint8_t *samples, ptrdiff_t stride, int log_side, const uint8_t *left,
                                const uint8_t *above) {
    const int side = 1 << log_side;
    const __m128i bottom = _mm_set1_epi16(left[side]), right = _mm_set1_epi16(above[side]);
    for (int x = 0; x < side; x += 8) {
        i16x8 top = _mm_cvtepu8_epi16(_mm_loadu_si64(above + x)), step = (i16x8)bottom - top;
        i16x8 towards = (i16x8){1, 2, 3, 4, 5, 6, 7, 8} + (short)x, away = (short)side - towards;
        i16x8 sums = (top << log_side) + towards * (i16x8)right + (short)side;
        for (int y = 0; y < side; y++) {
            sums += step;
            __m128i row = (u16x8)(sums + away * (short)left[y]) >> (log_side + 1);
            row = _mm_packus_epi16(row, row);
            memcpy(samples + y * stride + x, &row, least(side, 8));
        }
    }
}

/// Fills a block with the mean of its edges, as the DC mode does. `blends` softens its top and left.
FAST INLINE void predict_mean(uint8_t *samples, ptrdiff_t stride, int log_side, bool blends, const uint8_t *left,
                              const uint8_t *above) {
    const int side = 1 << log_side;
    int mean = side;
    for (int i = 0; i < side; i++) mean += left[i] + above[i];
    mean >>= log_side + 1;
    for (int y = 0; y < side; y++) memset(samples + y * stride, mean, side);
    if (!blends) return;
    for (int x = 0; x < side; x++) samples[x] = (above[x] + 3 * mean + 2) >> 2;
    for (int y = 1; y < side; y++) samples[y * stride] = (left[y] + 3 * mean + 2) >> 2;
    samples[0] = (left[0] + above[0] + 2 * mean + 2) >> 2;
}

/// Interpolates two lines of an angular prediction from an edge. Eight samples of line `line` in the low half, and of
/// the line `apart` after it in the high half.
FAST INLINE __m256i slanted_lines(const uint8_t *edge, int angle, int line, int apart) {
    const int low = (line + 1) * angle, high = low + apart * angle;
    const __m256i pairs = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8));
    __m256i samples = _mm256_loadu2_m128i((const void *)(edge + (high >> 5)), (const void *)(edge + (low >> 5)));
    i16x16 share = (i16x16)_mm256_set_m128i(_mm_set1_epi16(high), _mm_set1_epi16(low)) & 31;
    __m256i sums = _mm256_maddubs_epi16(_mm256_shuffle_epi8(samples, pairs), (share << 8) + 32 - share);
    return _mm256_mulhrs_epi16(sums, _mm256_set1_epi16(1 << 10));
}

/// Predicts a block of four by four samples in an angular mode.
FAST INLINE void slant_smallest(uint8_t *samples, ptrdiff_t stride, const uint8_t *edge, int angle, bool is_vertical) {
    static const _Alignas(16) uint8_t orders[2][16] = {{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
                                                       {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    __m256i lines = _mm256_unpacklo_epi64(slanted_lines(edge, angle, 0, 2), slanted_lines(edge, angle, 1, 2));
    __m128i all = _mm_packus_epi16(_mm256_castsi256_si128(lines), _mm256_extracti128_si256(lines, 1));
    i32x4 rows = _mm_shuffle_epi8(all, _mm_load_si128((const void *)orders[is_vertical]));
    for (int y = 0; y < 4; y++) _mm_storeu_si32(samples + y * stride, _mm_cvtsi32_si128(rows[y]));
}

/// Predicts a square of eight by eight samples in an angular mode. Eight lines from `line` on. They are rows in a
/// vertical mode, and columns otherwise.
FAST INLINE void slant_square(uint8_t *samples, ptrdiff_t stride, const uint8_t *edge, int angle, int line,
                              bool is_vertical) {
    __m256i lines[4];
    for (int i = 0; i < 4; i++) lines[i] = slanted_lines(edge, angle, line + i, 4);
    i64x4 first, second;
    if (is_vertical) {
        first = _mm256_packus_epi16(lines[0], lines[1]);
        second = _mm256_packus_epi16(lines[2], lines[3]);
    } else {
        __m256i near = lines[0] | _mm256_slli_epi16(lines[1], 8), far = lines[2] | _mm256_slli_epi16(lines[3], 8);
        const __m256i joined = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
        __m256i upper = _mm256_permutevar8x32_epi32(_mm256_unpacklo_epi16(near, far), joined);
        __m256i lower = _mm256_permutevar8x32_epi32(_mm256_unpackhi_epi16(near, far), joined);
        first = _mm256_permute2x128_si256(upper, lower, 0x20);
        second = _mm256_permute2x128_si256(upper, lower, 0x31);
    }
    for (int i = 0; i < 4; i++) {
        const int y = i / 2 * 4 + i % 2;
        _mm_storeu_si64(samples + y * stride, _mm_cvtsi64_si128(first[i]));
        _mm_storeu_si64(samples + (y + 2) * stride, _mm_cvtsi64_si128(second[i]));
    }
}

/// Predicts a block in an angular mode, by projecting its edges across it.
FAST INLINE void predict_slanted(const block *target, int side, bool blends, uint8_t *left, uint8_t *above) {
    static const int8_t angles[17] = {-32, -26, -21, -17, -13, -9, -5, -2, 0, 2, 5, 9, 13, 17, 21, 26, 32};
    static const int16_t inverses[8] = {256, 315, 390, 482, 630, 910, 1638, 4096};
    uint8_t *const samples = target->samples;
    const ptrdiff_t stride = target->stride;
    const bool is_vertical = target->mode >= first_vertical_mode;
    const int direction = abs(target->mode - first_vertical_mode), angle = angles[direction];
    uint8_t *edge = is_vertical ? above : left, *other = is_vertical ? left : above;
    if (angle < 0)
        for (int i = 1; i < -(side * angle >> 5); i++) edge[-1 - i] = other[((i * inverses[direction] + 128) >> 8) - 1];

    if (side == 4) slant_smallest(samples, stride, edge, angle, is_vertical);
    for (int line = 0; side > 4 && line < side; line += 8)
        for (int along = 0; along < side; along += 8)
            slant_square(samples + (is_vertical ? line * stride + along : along * stride + line), stride, edge + along,
                         angle, line, is_vertical);
    if (angle != 0 || !blends) return;
    for (int i = 0; i < side; i++)
        samples[is_vertical ? i * stride : i] = clamp(edge[0] + ((other[i] - other[-1]) >> 1), 0, 255);
}

/// Gathers a block's edges, smooths them if its mode asks for that, and predicts its samples.
FAST INLINE void predict(const block *target, neighbours known, int log_side, bool smooths_strongly) {
    const int side = 1 << log_side, mode = target->mode;
    _Alignas(32) uint8_t edges[4][edge_room];
    uint8_t *left = edges[0] + before, *above = edges[1] + before;
    gather_edges(target, known, side, left, above);

    const int slant = least(abs(mode - horizontal_mode), abs(mode - vertical_mode));
    if (side > 4 && target->is_luma && mode != dc_mode && slant > (side == 8 ? 7 : side == 16 ? 1 : 0)) {
        uint8_t *new_left = edges[2] + before, *new_above = edges[3] + before;
        if (side == largest_side && smooths_strongly && is_straight(left) && is_straight(above)) {
            straighten(left, new_left);
            straighten(above, new_above);
            new_left[-1] = new_above[-1] = left[-1];
        } else {
            smooth(left, side, new_left);
            smooth(above, side, new_above);
            new_left[-1] = new_above[-1] = (left[0] + 2 * left[-1] + above[0] + 2) >> 2;
        }
        left = new_left;
        above = new_above;
    }
    const bool blends = target->is_luma && side < largest_side;
    if (mode == planar_mode) predict_planar(target->samples, target->stride, log_side, left, above);
    else if (mode == dc_mode) predict_mean(target->samples, target->stride, log_side, blends, left, above);
    else predict_slanted(target, side, blends, left, above);
}

FAST void hevc_predict(const block *target, neighbours known, bool smooths_strongly) {
    // A constant side unrolls the loops.
    switch (target->log_side) {
    case 2: return predict(target, known, 2, false);
    case 3: return predict(target, known, 3, false);
    case 4: return predict(target, known, 4, false);
    default: return predict(target, known, 5, smooths_strongly);
    }
}
#endif
