// libmicrohttpd, loaded on first use so that commands which serve nothing do not pay for it at start.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

typedef struct MHD_Daemon PhotosServer;
typedef struct MHD_Connection PhotosConnection;
typedef struct MHD_Response PhotosResponse;

/// A request's calls come on its connection's own thread. `exchange` is what `begin` returned.
typedef struct {
    void *context;
    /// The socket stays open until `closed` has returned.
    void (*opened)(void *context, PhotosConnection *connection, int socket);
    void (*closed)(void *context, PhotosConnection *connection);
    /// The headers have arrived. After answering at once, it returns NULL, and the body is not read.
    void *_Nullable (*_Nonnull begin)(void *context, PhotosConnection *connection, const char *method, const char *path);
    void (*receive)(void *exchange, const void *bytes, size_t count);
    /// The body is whole, and a response must be sent.
    void (*answer)(void *exchange);
    /// Always called, also when the client went away.
    void (*end)(void *exchange);
} PhotosServerHandlers;

typedef struct {
    int socket;
    int port;
    bool is_wildcard;
    /// In digits.
    char address[64];
} PhotosListener;

/// False if the library is not installed.
bool photos_server_load(void);

/// Returns NULL, or else why it failed.
const char *_Nullable photos_server_listen(const char *host, int port, PhotosListener *listener);

/// Takes over the socket. `handlers` must outlive the server. With a certificate and its key, as PEM text that must
/// outlive it too, it speaks only TLS.
PhotosServer *_Nullable photos_server_start(
    int socket, const PhotosServerHandlers *handlers, unsigned connection_limit, unsigned idle_seconds,
    const char *_Nullable certificate, const char *_Nullable key);
void photos_server_stop(PhotosServer *server);

const char *_Nullable photos_request_header(PhotosConnection *connection, const char *name);
const char *_Nullable photos_request_cookie(PhotosConnection *connection, const char *name);
const char *_Nullable photos_request_parameter(PhotosConnection *connection, const char *name);
/// Whether the client has closed its end.
bool photos_request_is_abandoned(PhotosConnection *connection);
/// Writes the client's address in digits.
void photos_request_address(PhotosConnection *connection, char *text, size_t capacity);
/// Starts the connection's idle time again, after the server itself has kept the client waiting.
void photos_request_restart_timeout(PhotosConnection *connection, unsigned idle_seconds);

PhotosResponse *_Nullable photos_response_of_bytes(const void *_Nullable bytes, size_t count);
/// Takes over the descriptor.
PhotosResponse *_Nullable photos_response_of_file(int descriptor, uint64_t offset, uint64_t count);
/// `read` may block. It returns -1 at the end, and -2 to cut the response off so that the client sees it has failed.
/// A negative `length` means that it is not known.
PhotosResponse *_Nullable photos_response_of_stream(
    void *stream, int64_t length, size_t block_size,
    long (*read)(void *stream, uint64_t position, char *buffer, size_t capacity), void (*release)(void *stream));
void photos_response_add_header(PhotosResponse *response, const char *name, const char *value);
/// A response of bytes can be sent any number of times.
void photos_response_send(PhotosResponse *response, PhotosConnection *connection, unsigned status);
void photos_response_release(PhotosResponse *response);

/// A zip that is being written, by libarchive. Its files are stored as they are, since photos do not compress.
typedef struct PhotosZip PhotosZip;

/// `emit` gets the archive's bytes in order. NULL if libarchive is not installed.
PhotosZip *_Nullable photos_zip_new(void *context, void (*emit)(void *context, const void *bytes, size_t count));
/// `name` is UTF-8. These three return false after a failure.
bool photos_zip_begin_file(PhotosZip *zip, const char *name, int64_t size, int64_t modified);
bool photos_zip_write(PhotosZip *zip, const void *bytes, size_t count);
bool photos_zip_finish(PhotosZip *zip);
/// Emits nothing more, even if the archive is unfinished.
void photos_zip_free(PhotosZip *zip);

#pragma clang assume_nonnull end
