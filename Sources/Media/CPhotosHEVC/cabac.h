// The arithmetic decoder (9.3.4.3). Its bins cannot be predicted, so it decides without branches.
#pragma once
#include "inline.h"
#include "processors.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define FAST X86_FEATURES("avx2,bmi,bmi2,lzcnt")

/// The low byte is twice the state, plus the likelier bin. From bit 62 down are the other bin's four ranges.
typedef uint64_t context;

typedef struct {
    context merge_offsets, offset_type, split_unit[3], partition, likely_mode, chroma_mode, split_transform[3];
    context luma_coded[2], chroma_coded[4], qp_delta[2], last_x[18], last_y[18], group_coded[4];
    context significant[42], above_one[24], above_two[6];
} contexts;

/// The standard's nine bits of range and offset are the top ones. `count` bits of `value` have been read.
typedef struct {
    uint64_t range, value;
    unsigned count;
    const uint8_t *next, *limit;
} cabac;

enum { range_bits = 9, range_shift = 64 - range_bits, most_bypassed = 16 };

/// By a context's low byte: what it becomes after the likelier bin, and after the other.
extern context hevc_transitions[128][2] __attribute__((visibility("hidden")));

/// Fills `hevc_transitions`. Call it once before decoding.
void hevc_make_states(void);
void hevc_reset_contexts(contexts *all, int qp);

/// Tops up the reader's bits from the input, without moving past its limit.
FAST INLINE void refill(cabac *reader) {
    uint64_t word;
    memcpy(&word, reader->next, sizeof word);
    reader->value |= __builtin_bswap64(word) >> reader->count;
    const uint8_t *next = reader->next + ((63 - reader->count) >> 3);
    reader->next = next < reader->limit ? next : reader->limit;
    reader->count |= 56;
}

/// Starts the decoder at `start`. False when the data cannot start this way.
FAST INLINE bool start_reading(cabac *reader, const uint8_t *start, const uint8_t *end) {
    *reader = (cabac){.range = 510ull << range_shift, .next = start, .limit = end + sizeof(uint64_t)};
    refill(reader);
    return reader->value < reader->range;
}

/// The first byte that the decoder has no bit of.
FAST INLINE const uint8_t *reading_position(const cabac *reader) {
    return reader->next - (reader->count - range_bits) / 8;
}

/// Shifts the range until its top bit is set, and takes in more input when few bits are left.
FAST INLINE void normalize(cabac *reader) {
    unsigned shift = __builtin_clzll(reader->range);
    reader->range <<= shift;
    reader->value <<= shift;
    reader->count -= shift;
    if (__builtin_expect(reader->count < 2 * range_bits, 0)) refill(reader);
}

/// Decodes one bin with the context at `place`, and updates that context.
FAST INLINE unsigned read_bin(cabac *reader, context *place) {
    context state = *place;
    uint64_t unlikely = state << (reader->range >> 58 & 24) & 0xFFull << range_shift;
    uint64_t range = reader->range - unlikely, value = reader->value;
    // The bin is the unlikely one if adding its range to this carries. That need not wait for the likely one's range.
    uint64_t rest = value - reader->range;
    // Both successors are fetched while the bin is decided, since the next bin often has the same context.
    context next = hevc_transitions[(uint8_t)state][0], other = hevc_transitions[(uint8_t)state][1];
    // The compiler would turn these choices back into a branch.
#ifdef __x86_64__
    __asm__("add %[unlikely], %[rest]\n"
            "cmovc %[unlikely], %[range]\n"
            "cmovc %[other], %[next]\n"
            "cmovc %[rest], %[value]\n"
            "adc $0, %[state]"
            : [range] "+&r"(range), [value] "+&r"(value), [rest] "+&r"(rest), [next] "+&r"(next), [state] "+&r"(state)
            : [unlikely] "r"(unlikely), [other] "r"(other)
            : "cc");
#else
    __asm__("adds %[rest], %[rest], %[unlikely]\n"
            "csel %[range], %[unlikely], %[range], hs\n"
            "csel %[next], %[other], %[next], hs\n"
            "csel %[value], %[rest], %[value], hs\n"
            "cinc %[state], %[state], hs"
            : [range] "+&r"(range), [value] "+&r"(value), [rest] "+&r"(rest), [next] "+&r"(next), [state] "+&r"(state)
            : [unlikely] "r"(unlikely), [other] "r"(other)
            : "cc");
#endif
    *place = next;
    reader->range = range;
    reader->value = value;
    normalize(reader);
    return state & 1;
}

/// The next `most_bypassed` bins, if all were even odds. They are the digits of one division.
FAST INLINE unsigned peek_bypassed(cabac *reader) {
    refill(reader);
    return (uint32_t)(reader->value >> (range_shift - most_bypassed)) / (uint32_t)(reader->range >> range_shift);
}

/// Consumes the first `count` of the bins that were peeked at, and returns them.
FAST INLINE unsigned take_bypassed(cabac *reader, unsigned peeked, unsigned count) {
    unsigned bins = peeked >> (most_bypassed - count);
    reader->value = (reader->value - bins * (reader->range >> count)) << count;
    reader->count -= count;
    return bins;
}

/// Reads `count` bins that have no context, as one number.
FAST INLINE unsigned read_bypassed(cabac *reader, unsigned count) {
    return take_bypassed(reader, peek_bypassed(reader), count);
}

FAST INLINE unsigned leading_ones(unsigned peeked) { return __builtin_clz(~(peeked << (32 - most_bypassed))); }

/// Counts bypassed ones up to a zero, or up to `limit`.
FAST INLINE unsigned read_unary(cabac *reader, unsigned limit) {
    unsigned peeked = peek_bypassed(reader), ones = least(leading_ones(peeked), limit);
    take_bypassed(reader, peeked, ones + (ones < limit));
    return ones;
}

/// Whether the slice, or a row of it, ends here.
FAST INLINE bool read_end(cabac *reader) {
    reader->range -= 2ull << range_shift;
    if (reader->value >= reader->range) return true;
    normalize(reader);
    return false;
}
