// Linux calls that Swift's Glibc module hides, because they need _GNU_SOURCE or are variadic.
// Each returns -1 and sets errno on failure.
#pragma once
#include <stdint.h>
#include <sys/inotify.h>

/// Renames, failing with EEXIST when the destination exists.
int photos_rename_without_replacing(const char *source, const char *destination);

/// Makes `destination` share the blocks of `source`, on file systems that can.
int photos_reflink(int source, int destination);

/// Starts writing a file's dirty pages to disk, without waiting.
int photos_start_writeback(int descriptor);

/// Takes or releases a shared lock on one byte. The lock belongs to the open file, not to the process.
int photos_share_byte(int descriptor, int64_t offset, int take);

/// The offset of some byte below `limit` that another open file has locked, or `limit` when there is none.
int64_t photos_find_locked_byte(int descriptor, int64_t limit);

/// The kernel's time in seconds since 1970, or -1 unless a time server keeps it right.
int64_t photos_synchronized_time(void);
