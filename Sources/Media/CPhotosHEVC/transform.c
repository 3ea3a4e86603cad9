// The inverse transforms (8.6.4.2), as products of matrices that leave out the empty rows and columns.
#include "blocks.h"

#ifdef HAS_INTRINSICS
#include "intrinsics.h"

enum { column_shift = 7, row_shift = 12, sine = 4 };

/// What two neighbouring frequencies add to one sample.
typedef struct {
    int16_t even, odd;
} pair;

/// The cosines of sides 4 to 32 and then the sine, by half the frequency and by sample.
static _Alignas(32) pair bases[sine + 1][largest_side / 2][largest_side];

/// One entry of the standard's integer cosine transform, for a block of this size.
static int cosine(int frequency, int sample, int log_side) {
    static const int8_t quarter_wave[33] = {64, 90, 90, 90, 89, 88, 87, 85, 83, 82, 80, 78, 75, 73, 70, 67, 64,
                                            61, 57, 54, 50, 46, 43, 38, 36, 31, 25, 22, 18, 13, 9,  4,  0};
    int phase = (frequency << (5 - log_side)) * (2 * sample + 1) % 128;
    if (phase > 64) phase = 128 - phase;
    return phase > 32 ? -quarter_wave[64 - phase] : quarter_wave[phase];
}

void hevc_make_bases(void) {
    static const int8_t sines[4][4] = {{29, 55, 74, 84}, {74, 74, 0, -74}, {84, -29, -74, 55}, {55, -84, 74, -29}};
    for (int log_side = 2; log_side <= 5; log_side++)
        for (int u = 0; u < 1 << log_side; u += 2)
            for (int x = 0; x < 1 << log_side; x++) {
                bases[log_side - 2][u / 2][x] = (pair){cosine(u, x, log_side), cosine(u + 1, x, log_side)};
                if (log_side == 2) bases[sine][u / 2][x] = (pair){sines[u][x], sines[u + 1][x]};
            }
}

/// Repeats a pair of 16-bit values across a vector.
FAST INLINE __m256i spread(const void *two_values) { return _mm256_broadcastd_epi32(_mm_loadu_si32(two_values)); }
/// The constant to add before a right shift, so that the shift rounds to nearest.
FAST INLINE __m256i half_of(int shift) { return _mm256_set1_epi32(1 << (shift - 1)); }

FAST INLINE __m256i add_products(__m256i sum, __m256i a, __m256i b) {
    return _mm256_add_epi32(sum, _mm256_madd_epi16(a, b));
}

/// Shifts two vectors of 32-bit sums right, and packs them into 16 bits with saturation.
FAST INLINE __m256i narrow(__m256i first, __m256i second, int shift) {
    return _mm256_packs_epi32(_mm256_srai_epi32(first, shift), _mm256_srai_epi32(second, shift));
}

/// Adds the inverse transform of a four by four block to its samples, and clears its coefficients. The low half of each
/// vector has rows 0 and 1, and the high half rows 2 and 3.
FAST INLINE void add_smallest(int16_t *coefficients, const block *target) {
    const pair(*basis)[largest_side] = bases[target->is_luma ? sine : 0];
    __m256i weights[2], inputs[2], sums[2];
    for (int i = 0; i < 2; i++) {
        weights[i] = _mm256_broadcastsi128_si256(_mm_load_si128((const void *)basis[i]));
        inputs[i] = _mm256_broadcastsi128_si256(
            _mm_unpacklo_epi16(_mm_loadu_si64(coefficients + 8 * i), _mm_loadu_si64(coefficients + 8 * i + 4)));
    }
    memset(coefficients, 0, 16 * sizeof *coefficients);
    for (int y = 0; y < 2; y++) {
        __m256i rows = _mm256_set_m128i(_mm_set1_epi32(y + 2), _mm_set1_epi32(y));
        sums[y] = half_of(column_shift);
        for (int i = 0; i < 2; i++)
            sums[y] = add_products(sums[y], inputs[i], _mm256_permutevar8x32_epi32(weights[i], rows));
    }
    __m256i middle = narrow(sums[0], sums[1], column_shift);
    sums[0] = add_products(half_of(row_shift), _mm256_shuffle_epi32(middle, 0x00), weights[0]);
    sums[0] = add_products(sums[0], _mm256_shuffle_epi32(middle, 0x55), weights[1]);
    sums[1] = add_products(half_of(row_shift), _mm256_shuffle_epi32(middle, 0xAA), weights[0]);
    sums[1] = add_products(sums[1], _mm256_shuffle_epi32(middle, 0xFF), weights[1]);

    uint8_t *const samples = target->samples;
    const ptrdiff_t stride = target->stride;
    i32x4 rows;
    for (int y = 0; y < 4; y++) rows[y] = _mm_cvtsi128_si32(_mm_loadu_si32(samples + y * stride));
    __m256i total = _mm256_adds_epi16(_mm256_cvtepu8_epi16(rows), narrow(sums[0], sums[1], row_shift));
    rows = _mm_packus_epi16(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    for (int y = 0; y < 4; y++) _mm_storeu_si32(samples + y * stride, _mm_cvtsi32_si128(rows[y]));
}

/// Eight sums, for each of eight outputs.
typedef struct {
    __m256i rows[8];
} square;

/// Returns sums that hold only the rounding constant for a shift.
FAST INLINE square start_square(int shift) {
    square sums;
    for (int y = 0; y < 8; y++) sums.rows[y] = half_of(shift);
    return sums;
}

/// Shifts two rows of sums down to 16 bits, and packs them into one vector. Rows `y` and `y + 1`, in the low and the
/// high half.
FAST INLINE __m256i two_rows(const square *sums, int y, int shift) {
    return _mm256_permute4x64_epi64(narrow(sums->rows[y], sums->rows[y + 1], shift), 0xD8);
}

/// Adds the inverse transform of a block of side 8 or more to its samples, and clears its coefficients.
FAST INLINE void add_larger(int16_t *coefficients, int rows, int columns, const block *target, int log_side) {
    const int side = 1 << log_side;
    const pair(*basis)[largest_side] = bases[log_side - 2];
    uint8_t *const samples = target->samples;
    const ptrdiff_t stride = target->stride;
    for (int top = 0; top < side; top += 8) {
        // Eight rows between the passes, in strips of eight columns.
        _Alignas(32) int16_t middle[largest_side / 8][8][8];
        for (int left = 0; left < columns; left += 8) {
            square sums = start_square(column_shift);
            for (int v = 0; v < rows; v += 2) {
                __m128i even = _mm_load_si128((const void *)(coefficients + v * side + left));
                __m128i odd = _mm_load_si128((const void *)(coefficients + (v + 1) * side + left));
                __m256i input = _mm256_set_m128i(_mm_unpackhi_epi16(even, odd), _mm_unpacklo_epi16(even, odd));
                for (int y = 0; y < 8; y++)
                    sums.rows[y] = add_products(sums.rows[y], input, spread(&basis[v / 2][top + y]));
            }
            for (int y = 0; y < 8; y += 2)
                _mm256_store_si256((void *)middle[left / 8][y], two_rows(&sums, y, column_shift));
        }
        for (int left = 0; left < side; left += 8) {
            square sums = start_square(row_shift);
            for (unsigned u = 0; u < (unsigned)columns; u += 2) {
                __m256i weights = _mm256_load_si256((const void *)&basis[u / 2][left]);
                for (int y = 0; y < 8; y++)
                    sums.rows[y] = add_products(sums.rows[y], weights, spread(&middle[u / 8][y][u % 8]));
            }
            for (int y = 0; y < 8; y += 2) {
                uint8_t *row = samples + (top + y) * stride + left;
                __m128i predicted = _mm_unpacklo_epi64(_mm_loadu_si64(row), _mm_loadu_si64(row + stride));
                __m256i total = _mm256_adds_epi16(_mm256_cvtepu8_epi16(predicted), two_rows(&sums, y, row_shift));
                total = _mm256_packus_epi16(total, total);
                _mm_storeu_si64(row, _mm256_castsi256_si128(total));
                _mm_storeu_si64(row + stride, _mm256_extracti128_si256(total, 1));
            }
        }
    }
    if (side == 8) rows = 8;
    for (int v = 0; v < rows; v += 4) memset(coefficients + v * side, 0, 4 * side * sizeof *coefficients);
}

FAST void hevc_add_transform(int16_t *coefficients, int rows, int columns, const block *target) {
    switch (target->log_side) {
    case 2: return add_smallest(coefficients, target);
    case 3: return add_larger(coefficients, 8, 8, target, 3);
    case 4: return add_larger(coefficients, rows, columns, target, 4);
    default: return add_larger(coefficients, rows, columns, target, 5);
    }
}
#endif
