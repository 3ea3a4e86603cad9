// Walks a slice's trees of coding units and of transforms (7.3.8).
#include "blocks.h"

#ifdef HAS_INTRINSICS
enum { largest_tree = 64, cell = 4, cells = largest_tree / cell, qp_count = 52, unknown_size = 8 };

/// A square of the picture, in luma samples.
typedef struct {
    int x, y, log_side;
    /// Whether the squares of its size on its upper right and lower left come before it.
    bool has_upper_right, has_lower_left;
} node;

/// What was last decoded in each row, or each column, of a tree's cells. That is the neighbour of what comes next.
typedef struct {
    uint8_t modes[cells], qps[cells];
} border;

typedef struct {
    slice_data data;
    photos_hevc_settings settings;
    const uint8_t *factors;
    uint8_t *planes[3];
    ptrdiff_t stride;
    border left, above;
    uint8_t left_sizes[cells], above_sizes[photos_hevc_widest / cell];
    /// Of the current coding unit.
    int qp, chroma_mode, transform_depth;
    bool awaits_qp_delta;
} slice;

/// One quarter of a square. Quarters are numbered from 0, row by row.
FAST INLINE node child(node parent, int index) {
    const int log_side = parent.log_side - 1;
    return (node){parent.x + (index % 2 << log_side), parent.y + (index / 2 << log_side), log_side,
                  index % 2 == 0 || (index == 1 && parent.has_upper_right),
                  index == 0 || (index == 2 && parent.has_lower_left)};
}

/// The row or column of cells in which a position lies, counted within its tree.
FAST INLINE int cell_of(const slice *s, int position) {
    return (position & ((1 << s->settings.tree_block) - 1)) / cell;
}

/// Sets as many cells to `value` as a square of this size spans.
FAST INLINE void fill(uint8_t *row, int value, int log_side) {
    switch (log_side) {
    case 2: row[0] = value; break;
    case 3: memset(row, value, 2); break;
    case 4: memset(row, value, 4); break;
    case 5: memset(row, value, 8); break;
    default: memset(row, value, 16);
    }
}

FAST INLINE bool read_flag(slice *s, context *place) { return read_bin(&s->data.reader, place); }

/// Counts the decoded samples on a square's left and above it.
FAST INLINE neighbours neighbours_of(const slice *s, node at) {
    const int side = 1 << at.log_side;
    return (neighbours){at.x ? least(side << at.has_lower_left, s->settings.height - at.y) : 0,
                        at.y ? least(side << at.has_upper_right, s->settings.width - at.x) : 0};
}

FAST INLINE void read_qp_delta(slice *s) {
    enum { longest_prefix = 5 };
    cabac *reader = &s->data.reader;
    int delta = 0;
    while (delta < longest_prefix && read_flag(s, s->data.contexts.qp_delta + (delta > 0))) delta++;
    if (delta == longest_prefix) {
        int bits = read_unary(reader, longest_prefix);
        delta += (1 << bits) - 1 + read_bypassed(reader, bits);
    }
    if (delta && read_bypassed(reader, 1)) delta = -delta;
    s->data.is_damaged |= delta < -qp_count / 2 || delta >= qp_count / 2;
    s->qp = (s->qp + delta + 2 * qp_count) % qp_count;
    s->awaits_qp_delta = false;
}

FAST INLINE int chroma_qp(int qp) {
    static const uint8_t middle[14] = {29, 30, 31, 32, 33, 33, 34, 34, 35, 35, 36, 36, 37, 37};
    return qp < 30 ? most(qp, 0) : qp > 43 ? least(qp, 57) - 6 : middle[qp - 30];
}

/// Predicts a square's two chroma blocks, and adds their residuals. Bits 1 and 2 of `coded` say whether Cb and Cr have
/// coefficients.
FAST INLINE void decode_chroma(slice *s, node at, unsigned coded) {
    const neighbours known = neighbours_of(s, at);
    for (int plane = 1; plane < 3; plane++) {
        const block target = {s->planes[plane] + at.y / 2 * s->stride + at.x / 2, s->stride, at.log_side - 1,
                              s->chroma_mode, false};
        hevc_predict(&target, (neighbours){known.left / 2, known.above / 2}, false);
        if (!(coded >> plane & 1)) continue;
        const int qp = chroma_qp(s->qp + (plane == 1 ? s->settings.cb_qp_offset : s->settings.cr_qp_offset));
        hevc_add_residual(&s->data, &target, qp, s->factors + plane * photos_hevc_factor_count);
    }
}

/// Predicts a luma block, and adds its residual if it has one.
FAST INLINE void decode_luma(slice *s, node at, int depth, int mode, unsigned chroma_coded) {
    const bool is_coded = read_flag(s, s->data.contexts.luma_coded + (depth == 0));
    if (s->awaits_qp_delta && (is_coded || chroma_coded)) read_qp_delta(s);
    const block target = {s->planes[0] + at.y * s->stride + at.x, s->stride, at.log_side, mode, true};
    hevc_predict(&target, neighbours_of(s, at), s->settings.smooths_strongly);
    if (is_coded) hevc_add_residual(&s->data, &target, s->qp, s->factors);
}

/// Decodes a tree of transform blocks, splitting it where the data says so. `modes` has one mode, or one for each
/// quarter when `is_quartered`.
FAST static void decode_transforms(slice *s, const node *place, int depth, const int *modes, bool is_quartered,
                                   unsigned coded) {
    const node at = *place;
    contexts *all = &s->data.contexts;
    const bool splits = is_quartered || at.log_side > s->settings.largest_transform ||
                        (at.log_side > s->settings.least_transform && depth < s->transform_depth &&
                         read_flag(s, &all->split_transform[5 - at.log_side]));
    for (int plane = 1; plane < 3; plane++)
        if (coded >> plane & 1) coded ^= !read_flag(s, all->chroma_coded + depth) << plane;
    if (!splits) decode_luma(s, at, depth, modes[0], coded);
    for (int i = 0; splits && i < 4; i++) {
        const node quarter = child(at, i);
        // The smallest blocks share their parent's chroma.
        if (quarter.log_side == 2) decode_luma(s, quarter, depth + 1, modes[i * is_quartered], coded);
        else decode_transforms(s, &quarter, depth + 1, modes + i * is_quartered, false, coded);
    }
    if (!splits || at.log_side == 3) decode_chroma(s, at, coded);
}

/// Reads a square's luma prediction mode, and records it for its neighbours (8.4.2).
FAST INLINE int read_luma_mode(slice *s, node at, bool is_likely) {
    uint8_t *left = s->left.modes + cell_of(s, at.y), *above = s->above.modes + cell_of(s, at.x);
    int likely[3] = {*left, *above, planar_mode};
    if (*left == planar_mode || *above == planar_mode) likely[2] = *left + *above == dc_mode ? vertical_mode : dc_mode;
    if (*left == *above) {
        const bool is_slanted = *left > dc_mode;
        likely[0] = is_slanted ? *left : planar_mode;
        likely[1] = is_slanted ? 2 + (*left + 29) % 32 : dc_mode;
        likely[2] = is_slanted ? 2 + (*left + 31) % 32 : vertical_mode;
    }
    int mode;
    if (is_likely) {
        mode = likely[read_unary(&s->data.reader, 2)];
    } else {
        const int low = least(likely[0], least(likely[1], likely[2]));
        const int high = most(likely[0], most(likely[1], likely[2]));
        mode = read_bypassed(&s->data.reader, 5);
        mode += mode >= low;
        mode += mode >= likely[0] + likely[1] + likely[2] - low - high;
        mode += mode >= high;
    }
    fill(left, mode, at.log_side);
    fill(above, mode, at.log_side);
    return mode;
}

FAST INLINE int read_chroma_mode(slice *s, int luma_mode) {
    static const uint8_t choices[4] = {planar_mode, vertical_mode, horizontal_mode, dc_mode};
    if (!read_flag(s, &s->data.contexts.chroma_mode)) return luma_mode;
    const int mode = choices[read_bypassed(&s->data.reader, 2)];
    return mode == luma_mode ? last_mode : mode;
}

/// Decodes one coding unit: its prediction modes, and then its transform blocks.
FAST INLINE void decode_unit(slice *s, node at) {
    contexts *all = &s->data.contexts;
    const bool is_quartered = at.log_side == s->settings.least_coding_block && !read_flag(s, &all->partition);
    const int count = is_quartered ? 4 : 1;
    int modes[4];
    for (int i = 0; i < count; i++) modes[i] = read_flag(s, &all->likely_mode);
    for (int i = 0; i < count; i++) modes[i] = read_luma_mode(s, is_quartered ? child(at, i) : at, modes[i]);
    s->chroma_mode = read_chroma_mode(s, modes[0]);
    s->transform_depth = s->settings.transform_depth + is_quartered;
    decode_transforms(s, &at, 0, modes, is_quartered, 1 << 1 | 1 << 2);
    fill(s->left.qps + cell_of(s, at.y), s->qp, at.log_side);
    fill(s->above.qps + cell_of(s, at.x), s->qp, at.log_side);
    fill(s->left_sizes + cell_of(s, at.y), at.log_side, at.log_side);
    fill(s->above_sizes + at.x / cell, at.log_side, at.log_side);
}

/// Predicts a group's QP from its neighbours (8.6.1). Outside the tree, the last unit stands in for one.
FAST INLINE void start_quantization_group(slice *s, node at) {
    const int column = cell_of(s, at.x), row = cell_of(s, at.y);
    s->qp = ((column ? s->left.qps[row] : s->qp) + (row ? s->above.qps[column] : s->qp) + 1) / 2;
    s->awaits_qp_delta = true;
}

/// Decodes a square as one coding unit, or as four smaller trees.
FAST static void decode_tree(slice *s, const node *place) {
    const node at = *place;
    const int side = 1 << at.log_side, width = s->settings.width, height = s->settings.height;
    const int smaller = (s->left_sizes[cell_of(s, at.y)] < at.log_side) + (s->above_sizes[at.x / cell] < at.log_side);
    const bool overhangs = at.x + side > width || at.y + side > height;
    const bool splits = at.log_side > s->settings.least_coding_block &&
                        (overhangs || read_flag(s, s->data.contexts.split_unit + smaller));
    const int group = s->settings.quantization_group;
    if (s->settings.has_qp_deltas && (at.log_side == group || (at.log_side > group && !splits)))
        start_quantization_group(s, at);
    if (!splits) return decode_unit(s, at);
    for (int i = 0; i < 4; i++) {
        const node quarter = child(at, i);
        if (quarter.x < width && quarter.y < height) decode_tree(s, &quarter);
    }
}

/// Passes over the settings of the second loop filter (7.3.8.3).
FAST INLINE void skip_sample_offsets(slice *s, node at) {
    enum { none, by_band, by_edge };
    cabac *reader = &s->data.reader;
    contexts *all = &s->data.contexts;
    if ((at.x && read_flag(s, &all->merge_offsets)) || (at.y && read_flag(s, &all->merge_offsets))) return;
    const int end = s->settings.has_chroma_offsets ? 3 : 1;
    for (int plane = !s->settings.has_luma_offsets, type = none; plane < end; plane++) {
        if (plane < 2) type = read_flag(s, &all->offset_type) ? by_band + read_bypassed(reader, 1) : none;
        if (type == none) continue;
        int signs = 0;
        for (int i = 0; i < 4; i++) signs += read_unary(reader, 7) != 0;
        read_bypassed(reader, type == by_band ? signs + 5 : plane < 2 ? 2 : 0);
    }
}

FAST bool hevc_decode_slice(const photos_hevc_settings *settings, const uint8_t *factors, const uint8_t *data,
                            size_t count, uint8_t *samples, ptrdiff_t stride) {
    const int side = 1 << settings->tree_block, width = settings->width, height = settings->height;
    uint8_t *const chroma = samples + height * stride;
    slice s = {.data.hides_signs = settings->hides_signs, .settings = *settings, .factors = factors,
               .planes = {samples, chroma, chroma + width / 2}, .stride = stride};
    cabac *reader = &s.data.reader;
    contexts for_next_row;
    hevc_reset_contexts(&for_next_row, settings->qp);
    memset(s.above_sizes, unknown_size, sizeof s.above_sizes);
    for (int y = 0; y < height; y += side) {
        if (y == 0 || settings->has_wavefronts) {
            if (!start_reading(reader, y == 0 ? data : reading_position(reader), data + count)) return false;
            s.data.contexts = for_next_row;
            s.qp = settings->qp;
        }
        memset(s.left_sizes, unknown_size, cells);
        memset(s.left.modes, dc_mode, cells);
        for (int x = 0; x < width; x += side) {
            const node tree = {x, y, settings->tree_block, true, false};
            memset(s.above.modes, dc_mode, cells);
            if (settings->has_luma_offsets || settings->has_chroma_offsets) skip_sample_offsets(&s, tree);
            decode_tree(&s, &tree);
            if (x == side && settings->has_wavefronts) for_next_row = s.data.contexts;
            const bool ends_row = x + side >= width, is_last = ends_row && y + side >= height;
            if (read_end(reader) != is_last || s.data.is_damaged) return false;
            if (ends_row && !is_last && settings->has_wavefronts && !read_end(reader)) return false;
            if (reading_position(reader) > data + count) return false;
        }
    }
    return true;
}
#endif
