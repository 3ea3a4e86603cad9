#include "CPhotosPixels.h"

#include <string.h>

typedef uint8_t bytes16 __attribute__((vector_size(16)));
enum { block = 16 };

/// Transposes 16 by 16 bytes. Interleaving the two halves of the rows four times does that.
static void transpose_block(const uint8_t *from, ptrdiff_t from_stride, uint8_t *to, ptrdiff_t to_stride) {
    bytes16 rows[block], mixed[block];
    for (int i = 0; i < block; i++) memcpy(&rows[i], from + i * from_stride, block);
#pragma clang loop unroll(full)
    for (int round = 0; round < 4; round++) {
#pragma clang loop unroll(full)
        for (int i = 0; i < block / 2; i++) {
            bytes16 a = rows[i], b = rows[i + block / 2];
            mixed[2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            mixed[2 * i + 1] =
                __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
        memcpy(rows, mixed, sizeof rows);
    }
    for (int i = 0; i < block; i++) memcpy(to + i * to_stride, &rows[i], block);
}

static inline __attribute__((always_inline)) void transpose(photos_plane input, photos_plane output, int size) {
    for (int top = 0; top < output.height; top += block)
        for (int left = 0; left < output.width; left += block) {
            const uint8_t *from = input.data + left * input.stride + top * size;
            uint8_t *to = output.data + top * output.stride + left * size;
            int rows = output.height - top < block ? output.height - top : block;
            int columns = output.width - left < block ? output.width - left : block;
            if (size == 1 && rows == block && columns == block) {
                transpose_block(from, input.stride, to, output.stride);
                continue;
            }
            for (int y = 0; y < rows; y++)
                for (int x = 0; x < columns; x++)
                    memcpy(to + y * output.stride + x * size, from + x * input.stride + y * size, size);
        }
}

static inline __attribute__((always_inline)) void mirror(photos_plane input, photos_plane output, int size) {
    for (int y = 0; y < output.height; y++) {
        const uint8_t *restrict last = input.data + y * input.stride + (input.width - 1) * size;
        uint8_t *restrict to = output.data + y * output.stride;
        for (ptrdiff_t x = 0; x < output.width; x++) memcpy(to + x * size, last - x * size, size);
    }
}

static photos_plane upside_down(photos_plane plane) {
    plane.data += (plane.height - 1) * plane.stride;
    plane.stride = -plane.stride;
    return plane;
}

static inline __attribute__((always_inline)) void orient(photos_plane input, int size, int orientation,
                                                         photos_plane output) {
    if (orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7) input = upside_down(input);
    if (orientation == 7 || orientation == 8) output = upside_down(output);
    if (orientation >= 5) return transpose(input, output, size);
    if (orientation == 2 || orientation == 3) return mirror(input, output, size);
    for (int y = 0; y < output.height; y++)
        memcpy(output.data + y * output.stride, input.data + y * input.stride, (size_t)output.width * size);
}

void photos_orient(photos_plane input, int pixel_size, int orientation, photos_plane output) {
    // A constant size lets the compiler move a pixel in one step.
    switch (pixel_size) {
    case 1: return orient(input, 1, orientation, output);
    case 2: return orient(input, 2, orientation, output);
    case 4: return orient(input, 4, orientation, output);
    default: return orient(input, 8, orientation, output);
    }
}
