#include "CPhotosVectors.h"

// The compiler turns the inner loop into vector instructions, for whichever processor its caller is built for.
static inline __attribute__((always_inline)) void multiply(const int16_t *query, const int8_t *matrix, size_t length,
                                                           const int32_t *rows, size_t count, int32_t *products) {
    enum { rows_ahead = 8, cache_line = 64 };
    __builtin_assume(length % 32 == 0);
    for (size_t place = 0; place < count; place++) {
        // The rows need not be neighbours, so the processor cannot guess which memory comes next.
        if (place + rows_ahead < count) {
            const int8_t *coming = matrix + (size_t)rows[place + rows_ahead] * length;
            for (size_t offset = 0; offset < length; offset += cache_line) __builtin_prefetch(coming + offset);
        }
        const int8_t *row = matrix + (size_t)rows[place] * length;
        int32_t sum = 0;
        for (size_t index = 0; index < length; index++) sum += query[index] * row[index];
        products[place] = sum;
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void multiply_avx2(const int16_t *query, const int8_t *matrix, size_t length,
                                                          const int32_t *rows, size_t count, int32_t *products) {
    multiply(query, matrix, length, rows, count, products);
}
#endif

void photos_dot_products(const int16_t *query, const int8_t *matrix, size_t length, const int32_t *rows, size_t count,
                         int32_t *products) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return multiply_avx2(query, matrix, length, rows, count, products);
#endif
    multiply(query, matrix, length, rows, count, products);
}
