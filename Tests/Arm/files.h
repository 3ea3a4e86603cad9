// Whole files, for the programs of scripts/check-arm. Any failure ends the program.
#pragma once
#include <err.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    uint8_t *bytes;
    size_t count;
} contents;

/// Reads a file, and puts `padding` zeros after it.
static inline contents read_file(const char *path, size_t padding) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0) err(1, "%s", path);
    contents result = {calloc(status.st_size + padding, 1), status.st_size};
    if (!result.bytes || fread(result.bytes, 1, result.count, file) != result.count) err(1, "%s", path);
    fclose(file);
    return result;
}

static inline void write_bytes(FILE *file, const void *bytes, size_t count) {
    if (fwrite(bytes, 1, count, file) != count) err(1, "cannot write");
}
