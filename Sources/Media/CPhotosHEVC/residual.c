// Reads and scales a block's coefficients (7.3.8.11 and 8.6.3). They come in groups of four by four, last first.
#include "blocks.h"

#ifdef HAS_INTRINSICS
enum { diagonal, by_rows, by_columns, scan_count };
enum { group_size = 16, most_flagged = 8, largest_level = 32768, smallest_pattern = 4 };

/// The order of a square of up to eight a side. A place is eight times the row, plus the column.
typedef struct {
    uint8_t places[64], ranks[64];
} scan;

/// By the logarithm of the side.
static scan scans[scan_count][4];
/// For each rank in a group, what it adds to its context. The pattern is which of the next groups are coded.
static uint8_t significance[scan_count][smallest_pattern + 1][group_size];
/// For each rank in a group, how far it lies from the group's first coefficient, by the block's size.
static uint8_t offsets[scan_count][4][group_size];

/// Fills in the order in which a square is read: by diagonals, rows or columns.
static void make_scan(scan *made, int kind, int side) {
    int rank = 0;
    for (int line = 0; line < 2 * side; line++)
        for (int along = 0; along < side; along++) {
            int x = kind == by_columns ? line : along;
            int y = kind == by_columns ? along : kind == by_rows ? line : line - along;
            if (x >= side || y < 0 || y >= side) continue;
            made->places[rank] = 8 * y + x;
            made->ranks[8 * y + x] = rank++;
        }
}

void hevc_make_scans(void) {
    static const uint8_t in_smallest[group_size] = {0, 1, 4, 5, 2, 3, 4, 5, 6, 6, 8, 8, 7, 7, 8, 8};
    for (int kind = 0; kind < scan_count; kind++) {
        for (int log_side = 0; log_side < 4; log_side++) make_scan(&scans[kind][log_side], kind, 1 << log_side);
        for (int rank = 0; rank < group_size; rank++) {
            int x = scans[kind][2].places[rank] % 8, y = scans[kind][2].places[rank] / 8;
            significance[kind][0][rank] = (x + y == 0) + (x + y < 3);
            significance[kind][1][rank] = (y == 0) + (y < 2);
            significance[kind][2][rank] = (x == 0) + (x < 2);
            significance[kind][3][rank] = 2;
            significance[kind][smallest_pattern][rank] = in_smallest[4 * y + x];
            for (int size = 0; size < 4; size++) offsets[kind][size][rank] = (y << (size + 2)) + x;
        }
    }
}

/// The order in which a block's coefficients are read, which depends on its size and mode.
FAST INLINE int scan_of(const block *target, int log_side) {
    if (log_side > 2 + target->is_luma) return diagonal;
    const int mode = target->mode;
    return (mode >= 6 && mode <= 14) * by_columns + (mode >= 22 && mode <= 30) * by_rows;
}

/// Reads the prefix of one coordinate of the last coefficient that is not zero.
FAST INLINE int read_last_prefix(cabac *reader, context *all, int log_side, bool is_luma) {
    context *own = all + (is_luma ? 3 * (log_side - 2) + (log_side - 1) / 4 : 15);
    int shift = is_luma ? (log_side + 1) / 4 : log_side - 2, prefix = 0;
    while (prefix < 2 * log_side - 1 && read_bin(reader, own + (prefix >> shift))) prefix++;
    return prefix;
}

/// Reads the suffix that follows such a prefix, and returns the whole coordinate.
FAST INLINE int read_last_suffix(cabac *reader, int prefix) {
    if (prefix < 4) return prefix;
    int bits = prefix / 2 - 1;
    return ((2 + prefix % 2) << bits) + read_bypassed(reader, bits);
}

/// What a level has beyond its flags (9.3.3.11). It is over `largest_level` in damaged data.
FAST INLINE unsigned read_remainder(cabac *reader, unsigned rice) {
    unsigned peeked = peek_bypassed(reader), ones = leading_ones(peeked);
    unsigned escape = most((int)ones - 3, 0), bits = escape + rice;
    unsigned base = (ones - escape + (1 << escape) - 1) << rice;
    if (__builtin_expect(ones + 1 + bits <= most_bypassed, 1))
        return base + (take_bypassed(reader, peeked, ones + 1 + bits) & ((1 << bits) - 1));
    if (ones == most_bypassed || bits > most_bypassed) return 2 * largest_level;
    take_bypassed(reader, peeked, ones + 1);
    return base + read_bypassed(reader, bits);
}

/// The coefficients of a group that are not zero, last first.
typedef struct {
    /// A bit for each rank that they have.
    unsigned ranks;
    uint16_t levels[group_size];
    /// The last one's is the lowest bit.
    uint32_t signs;
} group;

/// Reads the magnitudes and signs of a group's coefficients into `found`. Returns whether a level was flagged as above
/// one, which chooses the next group's contexts.
FAST INLINE bool read_levels(cabac *reader, slice_data *data, group *found, int set) {
    int count = __builtin_popcount(found->ranks), flagged = least(count, most_flagged);
    context *above_one = data->contexts.above_one + 4 * set;
    unsigned large = 0;
    for (int i = 0; i < group_size; i++) found->levels[i] = 1;
    for (int i = 0; i < flagged; i++)
        large |= read_bin(reader, above_one + (least(i + 1, 3) & -(large == 0))) << i;
    unsigned first_large = __builtin_ctz(large | 1 << group_size), unfinished = large | ((1 << count) - (1 << flagged));
    if (large) {
        found->levels[first_large] = 2;
        unfinished ^= !read_bin(reader, data->contexts.above_two + set) << first_large;
    }

    bool hides_sign = data->hides_signs && found->ranks >> __builtin_ctz(found->ranks) >= 1 << 4;
    found->signs = read_bypassed(reader, count - hides_sign) << hides_sign;
    for (unsigned rice = 0; unfinished; unfinished &= unfinished - 1) {
        int i = __builtin_ctz(unfinished);
        unsigned level = found->levels[i] + (i < most_flagged) + read_remainder(reader, rice);
        data->is_damaged |= level >= largest_level;
        found->levels[i] = level;
        rice += (level > 3u << rice) & (rice < 4);
    }
    if (hides_sign) {
        unsigned sum = 0;
        for (int i = 0; i < count; i++) sum += found->levels[i];
        found->signs |= sum & 1;
    }
    return large;
}

FAST INLINE void add_residual(slice_data *data, const block *target, int log_side, int qp, const uint8_t *factors) {
    // A copy stays in registers.
    cabac reader = data->reader;
    contexts *all = &data->contexts;
    const bool is_luma = target->is_luma;
    const int kind = scan_of(target, log_side);
    int x = read_last_prefix(&reader, all->last_x, log_side, is_luma);
    int y = read_last_prefix(&reader, all->last_y, log_side, is_luma);
    x = read_last_suffix(&reader, x);
    y = read_last_suffix(&reader, y);
    const int last_x = kind == by_columns ? y : x, last_y = kind == by_columns ? x : y;
    const scan *groups = &scans[kind][log_side - 2];
    const int last_group = log_side == 2 ? 0 : groups->ranks[last_y / 4 * 8 + last_x / 4];

    static const uint8_t level_scales[6] = {40, 45, 51, 57, 64, 72};
    const int64_t scale = level_scales[qp % 6] << qp / 6;
    factors += ((1 << 2 * log_side) - 16) / 3;
    context *const origin = all->significant + (is_luma ? 0 : 27);
    const int by_size = log_side == 2 ? 0 : log_side == 3 ? (kind == diagonal ? 9 : 15) : is_luma ? 21 : 12;

    uint64_t coded = 0;
    int rows = 0, columns = 0;
    bool had_large = false;
    for (int index = last_group; index >= 0; index--) {
        const int place = groups->places[index], top = place / 8 * 4, left = place % 8 * 4;
        const int pattern = (left < 28 && (coded >> place & 2)) + (coded >> place >> 7 & 2);
        unsigned ranks = 0;
        int rank = group_size - 1;
        if (index == last_group) {
            rank = scans[kind][2].ranks[last_y % 4 * 8 + last_x % 4] - 1;
            ranks = 1;
        } else if (index > 0 && !read_bin(&reader, all->group_coded + (pattern != 0) + 2 * !is_luma)) {
            continue;
        }
        coded |= 1ull << place;

        context *const significant = origin + by_size + (is_luma && index > 0 ? 3 : 0);
        const uint8_t *const by_rank = significance[kind][log_side == 2 ? smallest_pattern : pattern];
        for (; rank > 0; rank--) ranks = 2 * ranks + read_bin(&reader, significant + by_rank[rank]);
        // A group that was said to be coded cannot be empty.
        if (index > 0 && !ranks) ranks = 1;
        else if (rank == 0) ranks = 2 * ranks + read_bin(&reader, index == 0 ? origin : significant + by_rank[0]);
        if (!ranks) continue;
        group found;
        found.ranks = ranks;
        had_large = read_levels(&reader, data, &found, (is_luma ? 2 * (index > 0) : 4) + had_large);

        const int corner = (top << log_side) + left;
        for (int i = __builtin_popcount(ranks) - 1; i >= 0; i--, ranks &= ranks - 1, found.signs >>= 1) {
            int at = corner + offsets[kind][log_side - 2][__builtin_ctz(ranks)], sign = -(found.signs & 1);
            int level = (found.levels[i] ^ sign) - sign;
            int64_t value = (level * factors[at] * scale + (4 << log_side)) >> (log_side + 3);
            data->coefficients[at] = value == (int16_t)value ? value : INT16_MAX ^ sign;
        }
        rows = most(rows, top + 4);
        columns = most(columns, left + 4);
    }
    data->reader = reader;
    hevc_add_transform(data->coefficients, rows, columns, target);
}

FAST void hevc_add_residual(slice_data *data, const block *target, int qp, const uint8_t *factors) {
    // The commonest size is one group, and gets code of its own.
    if (target->log_side == 2) return add_residual(data, target, 2, qp, factors);
    __builtin_assume(target->log_side > 2);
    add_residual(data, target, target->log_side, qp, factors);
}
#endif
