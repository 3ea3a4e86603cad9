#pragma once
#include "inline.h"

// On arm64 the compiler would fuse a product and a sum into one instruction, which rounds differently from x86-64's
// two.
#ifdef __aarch64__
#pragma STDC FP_CONTRACT OFF
#endif

/// Compiles a plain loop twice on x86-64, and picks the wider version where the processor has it.
/// The choice is made before Thread Sanitizer has started, which would crash it.
#if defined(__x86_64__) && defined(__GLIBC__) && !__has_feature(thread_sanitizer)
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif
