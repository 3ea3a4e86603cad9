// The worker's C side. Each codec library is loaded when a file first needs it, because loading them all takes
// longer than decoding several JPEGs.
#pragma once
#include "photos_color.h"
#include "photos_ffmpeg.h"
#include "photos_stills.h"

/// Why the last library failed to load.
const char *photos_load_error(void);

/// Closes inherited descriptors, sets resource limits, and keeps freed memory warm for the next picture.
void photos_confine_worker(void);

/// Gives the memory that is kept warm back to the system.
void photos_release_memory(void);
