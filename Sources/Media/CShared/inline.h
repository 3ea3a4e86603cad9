// For the hot loops of every C target.
#pragma once

#define INLINE static inline __attribute__((always_inline))

INLINE int least(int a, int b) { return a < b ? a : b; }
INLINE int most(int a, int b) { return a > b ? a : b; }
INLINE int clamp(int value, int low, int high) { return least(most(value, low), high); }
