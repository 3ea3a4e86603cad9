// AVX2's intrinsics, for loops that are written once for x86-64 and arm64. On arm64, SIMDe turns them into NEON.
#pragma once
#include "processors.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#if !__has_include(<simde/x86/avx2.h>)
#error "On arm64, OpenPhotoKit needs SIMDe's headers. Run scripts/packages, or install libsimde-dev."
#endif
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx2.h>
#endif

// Views of a vector's lanes, for indexing and for C's operators.
typedef int16_t i16x8 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef int16_t i16x16 __attribute__((vector_size(32)));
typedef int64_t i64x4 __attribute__((vector_size(32)));
