#define _GNU_SOURCE
#include "CPhotosCodecs.h"
#include "loading.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static char load_error[300];

const char *photos_load_error(void) { return load_error; }

void *photos_open_library(const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library) snprintf(load_error, sizeof load_error, "%s", dlerror());
    return library;
}

void *photos_find_symbol(void *library, const char *name, bool *complete) {
    void *symbol = library ? dlsym(library, name) : NULL;
    if (library && !symbol) snprintf(load_error, sizeof load_error, "%s", dlerror());
    if (!symbol) *complete = false;
    return symbol;
}

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most) setrlimit(resource, &(struct rlimit){most, most});
}

void photos_confine_worker(void) {
    // An inherited descriptor could hold one of the host's locks, or keep its pipe open.
    if (syscall(SYS_close_range, 3, ~0U, 0) != 0)
        for (int descriptor = 3; descriptor < FD_SETSIZE; descriptor++) close(descriptor);

    lower_limit(RLIMIT_CORE, 0);
#if !__has_feature(thread_sanitizer) && !__has_feature(address_sanitizer) // Shadow memory counts as terabytes of data.
    // Room for several RGBA copies of the largest picture allowed.
    lower_limit(RLIMIT_DATA, (rlim_t)(sizeof(void *) == 8 ? 8 : 3) << 30);
#endif

    // When memory runs out, the kernel should end a worker and spare the host.
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) fputs("500", score), fclose(score);

#ifdef __GLIBC__
    // New pages cost more than most of the work that is done in them.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

void photos_map_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 1024);
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
}

void photos_release_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
