#define _GNU_SOURCE
#include "CPhotosServer.h"

#include <dlfcn.h>
#include <errno.h>
#include <microhttpd.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define CALLS(X)                                                                                        \
    X(start_daemon) X(stop_daemon) X(lookup_connection_value) X(get_connection_info) X(queue_response) \
    X(create_response_from_buffer) X(create_response_from_fd_at_offset64) X(create_response_from_callback) \
    X(add_response_header) X(destroy_response) X(set_connection_option)
#define DECLARE(name) __typeof__(MHD_##name) *name;
#define FIND(name) if (!(mhd.name = dlsym(library, "MHD_" #name))) return;

static struct { CALLS(DECLARE) } mhd;
static bool is_loaded;
/// Half of it takes the headers, and later each piece of an upload.
static const size_t connection_memory = 64 << 10;

/// Opens libmicrohttpd and looks up its functions. `is_loaded` stays false if one is missing.
static void load_library(void) {
    void *library = dlopen("libmicrohttpd.so.12", RTLD_LAZY | RTLD_LOCAL);
    if (!library) return;
    CALLS(FIND)
    is_loaded = true;
}

bool photos_server_load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    return is_loaded;
}

/// Fills in the address that the listener's socket was bound to, since the system may have chosen the port.
static void read_bound_address(PhotosListener *listener) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    getsockname(listener->socket, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, listener->address, sizeof listener->address, NULL, 0, NI_NUMERICHOST);
    if (address.ss_family == AF_INET) {
        const struct sockaddr_in *four = (struct sockaddr_in *)&address;
        listener->port = ntohs(four->sin_port);
        listener->is_wildcard = four->sin_addr.s_addr == INADDR_ANY;
    } else {
        const struct sockaddr_in6 *six = (struct sockaddr_in6 *)&address;
        listener->port = ntohs(six->sin6_port);
        listener->is_wildcard = IN6_IS_ADDR_UNSPECIFIED(&six->sin6_addr);
    }
}

const char *photos_server_listen(const char *host, int port, PhotosListener *listener) {
    char service[12];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    int status = getaddrinfo(host, service, &hints, &found);
    if (status != 0) return gai_strerror(status);

    int failure = 0, yes = 1;
    for (struct addrinfo *next = found; next; next = next->ai_next) {
        listener->socket = socket(next->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        bool listens = listener->socket >= 0
            && setsockopt(listener->socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0
            && bind(listener->socket, next->ai_addr, next->ai_addrlen) == 0 && listen(listener->socket, SOMAXCONN) == 0;
        failure = listens ? 0 : errno;
        if (listens) break;
        if (listener->socket >= 0) close(listener->socket);
    }
    freeaddrinfo(found);
    if (failure) return strerror(failure);
    read_bound_address(listener);
    return NULL;
}

/// libmicrohttpd calls this once with the headers, once for each piece of the body, and once more for the answer.
static enum MHD_Result on_request(
    void *context, struct MHD_Connection *connection, const char *path, const char *method, const char *version,
    const char *bytes, size_t *count, void **exchange) {
    const PhotosServerHandlers *handlers = context;
    if (!*exchange) {
        *exchange = handlers->begin(handlers->context, connection, method, path);
    } else if (*count > 0) {
        handlers->receive(*exchange, bytes, *count);
        *count = 0;
    } else {
        handlers->answer(*exchange);
    }
    return MHD_YES;
}

static void on_end(
    void *context, struct MHD_Connection *connection, void **exchange, enum MHD_RequestTerminationCode code) {
    const PhotosServerHandlers *handlers = context;
    if (*exchange) handlers->end(*exchange);
    *exchange = NULL;
}

static void on_connection(
    void *context, struct MHD_Connection *connection, void **unused, enum MHD_ConnectionNotificationCode code) {
    const PhotosServerHandlers *handlers = context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket = mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        handlers->opened(handlers->context, connection, socket);
    } else {
        handlers->closed(handlers->context, connection);
    }
}

PhotosServer *photos_server_start(
    int socket, const PhotosServerHandlers *handlers, unsigned connection_limit, unsigned idle_seconds,
    const char *certificate, const char *key) {
    // The usual limit of 1,024 open files is fewer than the connections.
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < 4 * connection_limit) {
        files.rlim_cur = files.rlim_max < 4 * connection_limit ? files.rlim_max : 4 * connection_limit;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    struct MHD_OptionItem tls[] = {
        {certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, (void *)certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL},
    };
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    return mhd.start_daemon(
        flags | (certificate ? MHD_USE_TLS : 0), 0, NULL, NULL, on_request, (void *)handlers, MHD_OPTION_ARRAY, tls,
        MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_NOTIFY_COMPLETED, on_end, handlers,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, handlers,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit, MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, connection_memory, MHD_OPTION_END);
}

void photos_server_stop(PhotosServer *server) { mhd.stop_daemon(server); }

const char *photos_request_header(PhotosConnection *connection, const char *name) {
    return mhd.lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

const char *photos_request_cookie(PhotosConnection *connection, const char *name) {
    return mhd.lookup_connection_value(connection, MHD_COOKIE_KIND, name);
}

const char *photos_request_parameter(PhotosConnection *connection, const char *name) {
    return mhd.lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

bool photos_request_is_abandoned(PhotosConnection *connection) {
    const union MHD_ConnectionInfo *info = mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    struct pollfd watch = {.fd = info ? info->connect_fd : -1, .events = POLLRDHUP};
    return poll(&watch, 1, 0) > 0;
}

void photos_request_address(PhotosConnection *connection, char *text, size_t capacity) {
    const struct sockaddr *address = mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    socklen_t size = address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    if (getnameinfo(address, size, text, capacity, NULL, 0, NI_NUMERICHOST) != 0) text[0] = 0;
}

void photos_request_restart_timeout(PhotosConnection *connection, unsigned idle_seconds) {
    // The library notes the time when a connection without a timeout is given one.
    mhd.set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0u);
    mhd.set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, idle_seconds);
}

PhotosResponse *photos_response_of_bytes(const void *bytes, size_t count) {
    return mhd.create_response_from_buffer(count, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

PhotosResponse *photos_response_of_file(int descriptor, uint64_t offset, uint64_t count) {
    return mhd.create_response_from_fd_at_offset64(count, descriptor, offset);
}

PhotosResponse *photos_response_of_stream(
    void *stream, int64_t length, size_t block_size, long (*read)(void *, uint64_t, char *, size_t),
    void (*release)(void *)) {
    uint64_t size = length < 0 ? MHD_SIZE_UNKNOWN : (uint64_t)length;
    return mhd.create_response_from_callback(size, block_size, read, stream, release);
}

void photos_response_add_header(PhotosResponse *response, const char *name, const char *value) {
    mhd.add_response_header(response, name, value);
}

void photos_response_send(PhotosResponse *response, PhotosConnection *connection, unsigned status) {
    mhd.queue_response(connection, status, response);
}

void photos_response_release(PhotosResponse *response) { mhd.destroy_response(response); }
