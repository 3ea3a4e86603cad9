// Runs a neural network through ONNX Runtime, which is loaded on request. It serves one thread.
//
// A function that can fail returns null for a success, and else a message that lasts until the next failure.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define PHOTOS_MOST_DIMENSIONS 8

typedef struct photos_network photos_network;

/// Loads the runtime from a path, or by a name that the system's loader knows.
const char *_Nullable photos_load_runtime(const char *_Nonnull library);

/// Makes a network from the bytes of an ONNX file, which are not needed afterwards. It lasts as long as the process.
const char *_Nullable photos_load_network(const void *_Nonnull bytes, size_t count, int threads,
                                          photos_network *_Nullable *_Nonnull network);

/// Takes one output of a network. The pointers are valid only during the call.
typedef void (*photos_output_receiver)(void *_Nonnull context, const int64_t *_Nonnull shape, size_t dimensions,
                                       const float *_Nullable values);

/// Runs a network that has one input, and passes on its outputs in the order in which its file lists them.
const char *_Nullable photos_run_network(photos_network *_Nonnull network, const void *_Nonnull values,
                                         size_t byte_count, const int64_t *_Nonnull shape, size_t dimensions,
                                         photos_output_receiver _Nonnull receive, void *_Nonnull context);
