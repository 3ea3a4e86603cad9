#include "CPhotosHTTP.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

_Static_assert(PHOTOS_HTTP_ERROR_SIZE >= CURL_ERROR_SIZE, "libcurl's messages must fit");

#define CALLS(X)                                                                                    \
    X(global_init) X(easy_init) X(easy_cleanup) X(easy_reset) X(easy_setopt) X(easy_perform) X(easy_strerror) \
    X(slist_append) X(slist_free_all)
#define DECLARE(name) __typeof__(curl_##name) *name;
#define FIND(name) if (!(curl.name = dlsym(library, "curl_" #name))) return;

static struct { CALLS(DECLARE) } curl;
static bool is_loaded;

/// Loads libcurl and initializes it. `is_loaded` says whether that worked.
static void load(void) {
    void *library = dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL);
    if (!library) return;
    CALLS(FIND)
    is_loaded = curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

void *photos_http_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded ? curl.easy_init() : NULL;
}

void photos_http_close(void *handle) { curl.easy_cleanup(handle); }

typedef struct {
    PhotosHTTPRequest request;
    int64_t offset;
} Exchange;

/// Fills libcurl's buffer with the next part of the request's body.
static size_t on_send(char *buffer, size_t size, size_t count, void *context) {
    Exchange *exchange = context;
    long filled = exchange->request.send(exchange->request.context, buffer, (long)(size * count), exchange->offset);
    if (filled < 0) return CURL_READFUNC_ABORT;
    exchange->offset += filled;
    return (size_t)filled;
}

/// Moves back in the request's body when libcurl has to send it again.
static int on_seek(void *context, curl_off_t offset, int origin) {
    if (origin != SEEK_SET) return CURL_SEEKFUNC_CANTSEEK;
    ((Exchange *)context)->offset = offset;
    return CURL_SEEKFUNC_OK;
}

/// Hands received bytes to the caller. Returns their count, or zero to make libcurl stop.
static size_t deliver(Exchange *exchange, bool is_header, const char *bytes, size_t size) {
    return size && exchange->request.receive(exchange->request.context, is_header, bytes, (long)size) ? size : 0;
}

static size_t on_header(char *bytes, size_t size, size_t count, void *context) {
    return deliver(context, true, bytes, size * count);
}

static size_t on_body(char *bytes, size_t size, size_t count, void *context) {
    return deliver(context, false, bytes, size * count);
}

#define SET(option, value) curl.easy_setopt(handle, CURLOPT_##option, value)

/// Sets the handle's options and callbacks for one request.
static void configure(CURL *handle, Exchange *exchange) {
    const PhotosHTTPRequest *request = &exchange->request;
    SET(URL, request->url);
    SET(CUSTOMREQUEST, request->method);
    if (strcmp(request->method, "HEAD") == 0) SET(NOBODY, 1L);
    SET(HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    // The path is signed, so it must go out as it is.
    SET(PATH_AS_IS, 1L);
    SET(NOSIGNAL, 1L);
    SET(TCP_KEEPALIVE, 1L);
    SET(SUPPRESS_CONNECT_HEADERS, 1L);
    SET(CONNECTTIMEOUT, request->connect_seconds);
    SET(LOW_SPEED_LIMIT, 1L);
    SET(LOW_SPEED_TIME, request->stall_seconds);
    SET(BUFFERSIZE, request->buffer_size);
    SET(HEADERFUNCTION, on_header);
    SET(HEADERDATA, exchange);
    SET(WRITEFUNCTION, on_body);
    SET(WRITEDATA, exchange);
    if (request->avoids_proxy) SET(PROXY, "");
    if (*request->certificates) SET(CAINFO, request->certificates);
    if (request->body_length < 0) return;
    SET(UPLOAD, 1L);
    SET(UPLOAD_BUFFERSIZE, request->buffer_size);
    SET(INFILESIZE_LARGE, (curl_off_t)request->body_length);
    SET(READFUNCTION, on_send);
    SET(READDATA, exchange);
    SET(SEEKFUNCTION, on_seek);
    SET(SEEKDATA, exchange);
}

PhotosHTTPOutcome photos_http_perform(void *handle, PhotosHTTPRequest request, char *error) {
    Exchange exchange = {request, 0};
    // Waiting for "100 Continue" would cost each upload a round trip.
    struct curl_slist *headers = curl.slist_append(NULL, "Expect:");
    bool is_whole = headers;
    for (const char *line = request.headers; is_whole && *line; line += strlen(line) + 1) {
        is_whole = curl.slist_append(headers, line);
    }
    *error = 0;
    configure(handle, &exchange);
    SET(HTTPHEADER, headers);
    SET(ERRORBUFFER, error);
    CURLcode code = is_whole ? curl.easy_perform(handle) : CURLE_OUT_OF_MEMORY;
    // This forgets the pointers, and keeps the connection.
    curl.easy_reset(handle);
    curl.slist_free_all(headers);
    if (code == CURLE_OK) return PhotosHTTPDone;
    if (!*error) snprintf(error, PHOTOS_HTTP_ERROR_SIZE, "%s", curl.easy_strerror(code));
    bool is_untrusted = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
    return is_untrusted ? PhotosHTTPUntrusted : PhotosHTTPFailed;
}
