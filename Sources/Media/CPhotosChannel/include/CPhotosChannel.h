// Calls between host and worker that Swift cannot make, because they need macros or _GNU_SOURCE.
// Each returns -1 and sets errno on failure.
#pragma once
#include <sys/types.h>

/// Sends without blocking and without SIGPIPE. A `descriptor` other than -1 travels with the first byte.
ssize_t photos_send(int socket, const void *bytes, size_t count, int descriptor);

/// Receives without blocking. Sets `descriptor` if one came along.
ssize_t photos_receive(int socket, void *bytes, size_t count, int *descriptor);

/// An empty file in memory.
int photos_memory_file(void);

/// A file in memory that holds `bytes` and can never change.
int photos_sealed_file(const void *bytes, size_t count);

/// The size of a file made by `photos_sealed_file`. Any other file fails.
ssize_t photos_sealed_size(int descriptor);

/// The number of cores that this process may run on.
int photos_core_count(void);
