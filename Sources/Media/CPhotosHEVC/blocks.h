// The steps that make a block: predict its samples, read its coefficients, and add their transform.
#pragma once
#include "CPhotosHEVC.h"
#include "processors.h"

#ifdef HAS_INTRINSICS
#include "cabac.h"

enum { planar_mode, dc_mode, horizontal_mode = 10, first_vertical_mode = 18, vertical_mode = 26, last_mode = 34 };
enum { largest_side = 32 };

/// A square of one plane. `log_side` is from 2 to 5.
typedef struct {
    uint8_t *samples;
    ptrdiff_t stride;
    int log_side, mode;
    bool is_luma;
} block;

/// How many decoded samples touch a block on its left and above it: none, or one to two times its side.
typedef struct {
    int left, above;
} neighbours;

/// What the blocks of a slice read their coefficients with.
typedef struct {
    cabac reader;
    contexts contexts;
    bool hides_signs, is_damaged;
    /// Row after row. All are zero between blocks.
    _Alignas(32) int16_t coefficients[largest_side * largest_side];
} slice_data;

/// Fills the tables of the orders in which coefficients are read. Call it once before decoding.
void hevc_make_scans(void);
/// Fills the tables of the inverse transforms. Call it once before decoding.
void hevc_make_bases(void);

bool hevc_decode_slice(const photos_hevc_settings *settings, const uint8_t *factors, const uint8_t *data, size_t count,
                       uint8_t *samples, ptrdiff_t stride);
/// Fills a block with the prediction that its mode makes from the neighbouring samples.
void hevc_predict(const block *target, neighbours known, bool smooths_strongly);
/// Reads a block's coefficients, scales and transforms them, and adds the result to its samples. `factors` are those of
/// the block's plane.
void hevc_add_residual(slice_data *data, const block *target, int qp, const uint8_t *factors);
/// Adds the inverse transform of the coefficients to a block's samples. Only the first `rows` and `columns` hold
/// coefficients, which are cleared.
void hevc_add_transform(int16_t *coefficients, int rows, int columns, const block *target);
#endif
