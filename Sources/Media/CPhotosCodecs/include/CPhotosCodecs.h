// The worker's C side. Each codec library is loaded when a file first needs it, because loading them all takes
// longer than decoding several JPEGs.
#pragma once
#include "photos_color.h"
#include "photos_ffmpeg.h"
#include "photos_filters.h"
#include "photos_stills.h"

/// Why the last library failed to load.
const char *photos_load_error(void);

/// Closes inherited descriptors, sets resource limits, and keeps freed memory warm for the next picture.
void photos_confine_worker(void);

/// From now on, each large block of memory goes back to the system as soon as it is freed.
void photos_map_large_blocks(void);

/// Takes the network, other programs and all files but the system's libraries away from this process, for good.
/// `libraries` are `count` more files that it may still load. Returns NULL, or else why it could not.
const char *photos_sandbox_worker(char *const *libraries, size_t count);

/// Runs a program in place of this one, with no network, and no files but its standard input and output, the
/// further inputs from descriptor 3 on, and the system's libraries. It can start no other process. Returns only if that
/// fails, with the reason.
const char *photos_run_sandboxed(const char *path, char *const *arguments, unsigned further_inputs);

/// Whether the kernel has Landlock, without which the sandbox cannot tell one file from another.
bool photos_has_landlock(void);

/// Gives the memory that is kept warm back to the system.
void photos_release_memory(void);
