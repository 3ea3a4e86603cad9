#pragma once
#include <dlfcn.h>
#include <stdbool.h>

/// Null on failure, which `photos_load_error` then explains. Both accept a library that failed.
void *photos_open_library(const char *name);
void *photos_find_symbol(void *library, const char *name, bool *complete);

/// Defines `function`, which fills `table` from the library on its first success. `LIST` names the symbols.
#define PHOTOS_FIND(name) found.name = photos_find_symbol(library, #name, &complete);
#define PHOTOS_LOADER(function, table, file, LIST) \
    const __typeof__(table) *function(void) {      \
        static bool loaded;                        \
        if (loaded) return &table;                 \
        void *library = photos_open_library(file); \
        bool complete = true;                      \
        __typeof__(table) found;                   \
        LIST(PHOTOS_FIND)                          \
        table = found;                             \
        loaded = complete;                         \
        return loaded ? &table : NULL;             \
    }
