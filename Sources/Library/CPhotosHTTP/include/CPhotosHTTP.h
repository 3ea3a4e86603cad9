// One HTTP exchange at a time through libcurl, which is loaded on first use: linking it and the thirty libraries
// behind it would slow the start of every program.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PHOTOS_HTTP_ERROR_SIZE 256

typedef struct {
    const char *_Nonnull method;
    const char *_Nonnull url;
    /// Lines such as "name: value", each ended by a zero byte, and then an empty one.
    const char *_Nonnull headers;
    /// Empty for the system's certificates.
    const char *_Nonnull certificates;
    /// Negative when there is no body.
    int64_t body_length;
    long connect_seconds, stall_seconds;
    /// The most bytes that one call of `receive` takes. At least 1024.
    long buffer_size;
    bool avoids_proxy;
    void *_Nonnull context;
    /// Returns the count that it filled, or -1 to stop. The offset goes back when libcurl sends the body again.
    long (*_Nonnull send)(void *_Nonnull context, void *_Nonnull buffer, long size, int64_t offset);
    /// Takes a line of the header, or a part of the body. Returns false to stop.
    bool (*_Nonnull receive)(void *_Nonnull context, bool is_header, const void *_Nonnull bytes, long size);
} PhotosHTTPRequest;

typedef enum { PhotosHTTPDone, PhotosHTTPFailed, PhotosHTTPUntrusted } PhotosHTTPOutcome;

/// A handle that keeps its connection between requests, for one thread at a time. Null if libcurl cannot be loaded.
void *_Nullable photos_http_open(void);
void photos_http_close(void *_Nonnull handle);

/// Sends a request and receives its response, blocking until that is done. `error` has room for PHOTOS_HTTP_ERROR_SIZE
/// bytes. Redirections are not followed.
PhotosHTTPOutcome photos_http_perform(void *_Nonnull handle, PhotosHTTPRequest request, char *_Nonnull error);
