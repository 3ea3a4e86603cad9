// Which processors can run the loops that use intrinsics.h.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#if defined(__x86_64__)
#define HAS_INTRINSICS
/// Lets a function use instructions that not every x86-64 processor has. Its caller must first check for them.
#define X86_FEATURES(names) __attribute__((target(names)))
#define SUPPORTS_X86_FEATURE(name) __builtin_cpu_supports(name)
#elif defined(__aarch64__)
// Every arm64 processor has NEON, so there is nothing to turn on or to check.
#define HAS_INTRINSICS
#define X86_FEATURES(names)
#define SUPPORTS_X86_FEATURE(name) true
#else
#define SUPPORTS_X86_FEATURE(name) false
#endif
