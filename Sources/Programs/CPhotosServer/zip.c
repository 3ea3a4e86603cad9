#define _GNU_SOURCE
#include "CPhotosServer.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

#define WRITING_CALLS(X)                                                                                     \
    X(write_new) X(write_set_format_zip) X(write_zip_set_compression_store) X(write_set_bytes_per_block)    \
    X(write_open) X(write_header) X(write_data) X(write_close) X(write_free) X(entry_new) X(entry_free)     \
    X(entry_set_pathname) X(entry_set_size) X(entry_set_mode) X(entry_set_mtime)
#define DECLARE_CALL(name) __typeof__(archive_##name) *name;
#define FIND_CALL(name) if (!(archive.name = dlsym(library, "archive_" #name))) return;

static struct { WRITING_CALLS(DECLARE_CALL) } archive;
/// libarchive marks a name as UTF-8 only in such a locale. Null until the library has been loaded.
static locale_t utf8_locale;

struct PhotosZip {
    struct archive *writer;
    void *context;
    void (*emit)(void *, const void *, size_t);
};

static void load_archive(void) {
    void *library = dlopen("libarchive.so.13", RTLD_LAZY | RTLD_LOCAL);
    if (!library) return;
    WRITING_CALLS(FIND_CALL)
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

static la_ssize_t on_output(struct archive *writer, void *context, const void *bytes, size_t count) {
    PhotosZip *zip = context;
    if (zip->emit) zip->emit(zip->context, bytes, count);
    return (la_ssize_t)count;
}

PhotosZip *photos_zip_new(void *context, void (*emit)(void *, const void *, size_t)) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_archive);
    PhotosZip *zip = utf8_locale ? malloc(sizeof *zip) : NULL;
    if (!zip) return NULL;
    *zip = (PhotosZip){archive.write_new(), context, emit};
    bool is_open = zip->writer && archive.write_set_format_zip(zip->writer) == ARCHIVE_OK
        && archive.write_zip_set_compression_store(zip->writer) == ARCHIVE_OK
        && archive.write_set_bytes_per_block(zip->writer, 0) == ARCHIVE_OK
        && archive.write_open(zip->writer, zip, NULL, on_output, NULL) == ARCHIVE_OK;
    if (is_open) return zip;
    photos_zip_free(zip);
    return NULL;
}

bool photos_zip_begin_file(PhotosZip *zip, const char *name, int64_t size, int64_t modified) {
    struct archive_entry *entry = archive.entry_new();
    if (!entry) return false;
    locale_t former = uselocale(utf8_locale);
    archive.entry_set_pathname(entry, name);
    archive.entry_set_size(entry, size);
    archive.entry_set_mode(entry, AE_IFREG | 0644);
    archive.entry_set_mtime(entry, modified, 0);
    int status = archive.write_header(zip->writer, entry);
    uselocale(former);
    archive.entry_free(entry);
    return status >= ARCHIVE_WARN;
}

bool photos_zip_write(PhotosZip *zip, const void *bytes, size_t count) {
    return archive.write_data(zip->writer, bytes, count) == (la_ssize_t)count;
}

bool photos_zip_finish(PhotosZip *zip) { return archive.write_close(zip->writer) == ARCHIVE_OK; }

void photos_zip_free(PhotosZip *zip) {
    zip->emit = NULL;
    archive.write_free(zip->writer);
    free(zip);
}
