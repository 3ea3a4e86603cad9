#include "libcrypto.h"

#include <dlfcn.h>
#include <pthread.h>

static Libcrypto crypto;
static bool is_loaded;

/// Loads libcrypto and finds its functions. `is_loaded` says whether that worked.
static void load(void) {
    void *library = dlopen("libcrypto.so.3", RTLD_LAZY);
    if (!library) library = dlopen("libcrypto.so", RTLD_LAZY);
    if (!library) return;
#define FIND(name) \
    if (!(crypto.name = dlsym(library, #name))) return;
    FUNCTIONS(FIND)
    is_loaded = true;
}

const Libcrypto *photos_libcrypto(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded ? &crypto : NULL;
}
