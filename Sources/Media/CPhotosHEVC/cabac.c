// The arithmetic decoder's states (9.3.2.2 and 9.3.4.3.2).
#include "processors.h"

#ifdef HAS_INTRINSICS
#include "cabac.h"

enum { state_count = 63 };

static const uint8_t unlikely_ranges[state_count][4] = {
    {128, 176, 208, 240}, {128, 167, 197, 227}, {128, 158, 187, 216}, {123, 150, 178, 205}, {116, 142, 169, 195},
    {111, 135, 160, 185}, {105, 128, 152, 175}, {100, 122, 144, 166}, {95, 116, 137, 158},  {90, 110, 130, 150},
    {85, 104, 123, 142},  {81, 99, 117, 135},   {77, 94, 111, 128},   {73, 89, 105, 122},   {69, 85, 100, 116},
    {66, 80, 95, 110},    {62, 76, 90, 104},    {59, 72, 86, 99},     {56, 69, 81, 94},     {53, 65, 77, 89},
    {51, 62, 73, 85},     {48, 59, 69, 80},     {46, 56, 66, 76},     {43, 53, 63, 72},     {41, 50, 59, 69},
    {39, 48, 56, 65},     {37, 45, 54, 62},     {35, 43, 51, 59},     {33, 41, 48, 56},     {32, 39, 46, 53},
    {30, 37, 43, 50},     {29, 35, 41, 48},     {27, 33, 39, 45},     {26, 31, 37, 43},     {24, 30, 35, 41},
    {23, 28, 33, 39},     {22, 27, 32, 37},     {21, 26, 30, 35},     {20, 24, 29, 33},     {19, 23, 27, 31},
    {18, 22, 26, 30},     {17, 21, 25, 28},     {16, 20, 23, 27},     {15, 19, 22, 25},     {14, 18, 21, 24},
    {14, 17, 20, 23},     {13, 16, 19, 22},     {12, 15, 18, 21},     {12, 14, 17, 20},     {11, 14, 16, 19},
    {11, 13, 15, 18},     {10, 12, 15, 17},     {10, 12, 14, 16},     {9, 11, 13, 15},      {9, 11, 12, 14},
    {8, 10, 12, 14},      {8, 9, 11, 13},       {7, 9, 11, 12},       {7, 9, 10, 12},       {7, 8, 10, 11},
    {6, 8, 9, 11},        {6, 7, 9, 10},        {6, 7, 8, 9},
};

static const uint8_t after_unlikely[state_count] = {
    0,  0,  1,  2,  2,  4,  4,  5,  6,  7,  8,  9,  9,  11, 11, 12, 13, 13, 15, 15, 16,
    16, 18, 18, 19, 19, 21, 21, 22, 22, 23, 24, 24, 25, 26, 26, 27, 27, 28, 29, 29, 30,
    30, 30, 31, 32, 32, 33, 33, 33, 34, 34, 35, 35, 35, 36, 36, 36, 37, 37, 37, 38, 38,
};

/// The standard's `initValue` of each context, for an intra slice.
static const contexts initial_values = {
    .merge_offsets = 153,
    .offset_type = 200,
    .split_unit = {139, 141, 157},
    .partition = 184,
    .likely_mode = 184,
    .chroma_mode = 63,
    .split_transform = {153, 138, 138},
    .luma_coded = {111, 141},
    .chroma_coded = {94, 138, 182, 154},
    .qp_delta = {154, 154},
    .last_x = {110, 110, 124, 125, 140, 153, 125, 127, 140, 109, 111, 143, 127, 111, 79, 108, 123, 63},
    .last_y = {110, 110, 124, 125, 140, 153, 125, 127, 140, 109, 111, 143, 127, 111, 79, 108, 123, 63},
    .group_coded = {91, 171, 134, 141},
    .significant = {111, 111, 125, 110, 110, 94,  124, 108, 124, 107, 125, 141, 179, 153,
                    125, 107, 125, 141, 179, 153, 125, 107, 125, 141, 179, 153, 125, 140,
                    139, 182, 182, 152, 136, 152, 136, 153, 136, 139, 111, 136, 139, 111},
    .above_one = {140, 92,  137, 138, 140, 152, 138, 139, 153, 74,  149, 92,
                  139, 107, 122, 152, 140, 179, 166, 182, 140, 227, 122, 197},
    .above_two = {138, 153, 136, 167, 152, 152},
};

context hevc_transitions[128][2];

/// Packs a probability state and the likelier bin into a context.
static context make_context(int state, bool likelier) {
    context made = 2 * state + likelier;
    for (int quarter = 0; quarter < 4; quarter++)
        made |= (context)unlikely_ranges[state][quarter] << (range_shift - 8 * quarter);
    return made;
}

void hevc_make_states(void) {
    for (int i = 0; i < 2 * state_count; i++) {
        int state = i / 2, likelier = i % 2;
        hevc_transitions[i][0] = make_context(state + (state + 1 < state_count), likelier);
        hevc_transitions[i][1] = make_context(after_unlikely[state], likelier ^ (state == 0));
    }
}

FAST void hevc_reset_contexts(contexts *all, int qp) {
    *all = initial_values;
    for (context *each = (context *)all; each < (context *)(all + 1); each++) {
        int slope = (int)(*each >> 4) * 5 - 45, offset = (int)(*each & 15) * 8 - 16;
        int odds = clamp((slope * qp >> 4) + offset, 1, 126);
        *each = odds > 63 ? make_context(odds - 64, 1) : make_context(63 - odds, 0);
    }
}
#endif
