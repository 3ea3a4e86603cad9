// The calls of libarchive, which is loaded on first use. Linking it would slow the start of every program.
#pragma once
#include <archive.h>
#include <archive_entry.h>

#define PHOTOS_ARCHIVE_FUNCTIONS(X)                                                                                \
    X(read_new) X(read_free) X(read_support_format_zip) X(read_support_format_tar) X(read_open_fd) X(read_open)    \
    X(read_next_header) X(read_data) X(error_string) X(entry_pathname) X(entry_hardlink) X(entry_size)             \
    X(entry_mtime) X(entry_filetype)

// Each pointer takes its type from libarchive's own header.
#define PHOTOS_ARCHIVE_DECLARE(name) __typeof__(archive_##name) *_Nonnull name;
#pragma clang diagnostic ignored "-Wnullability-completeness"
typedef struct {
    PHOTOS_ARCHIVE_FUNCTIONS(PHOTOS_ARCHIVE_DECLARE)
} photos_archive_calls;

/// Null if the library is not installed, or lacks one of the calls.
const photos_archive_calls *_Nullable photos_load_archive(void);
