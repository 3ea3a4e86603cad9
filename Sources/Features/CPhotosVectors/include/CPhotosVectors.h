// The loop that compares one vector with many. A search spends nearly all its time here.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// Multiplies a query with some rows of a matrix. A product must fit in 32 bits.
///
/// `length` is that of the query and of each row, and a multiple of 32. `rows` has `count` row numbers, and `products`
/// gets one result for each.
void photos_dot_products(const int16_t *_Nonnull query, const int8_t *_Nonnull matrix, size_t length,
                         const int32_t *_Nonnull rows, size_t count, int32_t *_Nonnull products);
