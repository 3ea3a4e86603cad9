#include "CPhotosInference.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

// ONNX Runtime's C API is a table of functions, which only ever grows at its end. Debian 12 has no package with its
// header, and a program must build without the runtime, so the functions are called by their places in that table.
enum {
    GetErrorMessage = 2,
    CreateEnv = 3,
    DisableTelemetryEvents = 6,
    CreateSessionFromArray = 8,
    Run = 9,
    CreateSessionOptions = 10,
    DisableMemPattern = 17,
    DisableCpuMemArena = 19,
    SetIntraOpNumThreads = 24,
    SessionGetOutputCount = 31,
    SessionGetInputName = 36,
    SessionGetOutputName = 37,
    CreateTensorWithDataAsOrtValue = 49,
    GetTensorMutableData = 51,
    GetTensorElementType = 60,
    GetDimensionsCount = 61,
    GetDimensions = 62,
    GetTensorTypeAndShape = 65,
    CreateCpuMemoryInfo = 69,
    GetAllocatorWithDefaultOptions = 78,
    ReleaseStatus = 93,
    ReleaseValue = 96,
    ReleaseTensorTypeAndShapeInfo = 99,
    ReleaseSessionOptions = 100,
    AddSessionConfigEntry = 130,
};

enum { api_version = 21, logs_only_fatal_errors = 4, float_elements = 1, most_outputs = 16 };

struct photos_network {
    void *session;
    char *input_name;
    char *output_names[most_outputs];
    size_t output_count;
};

static void *const *table;
static void *environment, *memory, *allocator;
static char message[512];

// The function at a place, as one that takes these types and returns a status.
#define FUNCTION(place, ...) ((void *(*)(__VA_ARGS__))table[place])

// Leaves the calling function if a call has failed.
#define CHECK(call)                             \
    do {                                        \
        void *status = (call);                  \
        if (status) return describe(status);    \
    } while (0)

static void release(int place, void *object) {
    if (object) ((void (*)(void *))table[place])(object);
}

static const char *describe(void *status) {
    snprintf(message, sizeof message, "%s", (const char *)FUNCTION(GetErrorMessage, void *)(status));
    release(ReleaseStatus, status);
    return message;
}

const char *photos_load_runtime(const char *library) {
    // Some builds of the runtime report their use to its makers, unless this is set before they load.
    setenv("ORT_DISABLE_TELEMETRY", "1", 1);
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    typedef void *const *(*table_getter)(uint32_t);
    const table_getter *(*base)(void) = handle ? dlsym(handle, "OrtGetApiBase") : NULL;
    if (!base) {
        snprintf(message, sizeof message, "%s", dlerror());
        return message;
    }
    table = base()[0](api_version);
    if (!table) {
        snprintf(message, sizeof message, "%s is older than version 1.%d", library, api_version);
        return message;
    }
    CHECK(FUNCTION(CreateEnv, int, const char *, void **)(logs_only_fatal_errors, "photokit", &environment));
    CHECK(FUNCTION(DisableTelemetryEvents, void *)(environment));
    CHECK(FUNCTION(CreateCpuMemoryInfo, int, int, void **)(0, 0, &memory));
    CHECK(FUNCTION(GetAllocatorWithDefaultOptions, void **)(&allocator));
    return NULL;
}

static const char *configure(void *options, int threads) {
    CHECK(FUNCTION(SetIntraOpNumThreads, void *, int)(options, threads));
    // Each network would otherwise keep the memory of its largest input for itself.
    CHECK(FUNCTION(DisableCpuMemArena, void *)(options));
    CHECK(FUNCTION(DisableMemPattern, void *)(options));
    void *(*set)(void *, const char *, const char *) = table[AddSessionConfigEntry];
    // A thread that spins while it waits takes a core from the decoder and from browsing.
    CHECK(set(options, "session.intra_op.allow_spinning", "0"));
    // Without this, sums of 8-bit products can saturate on x86 processors that lack VNNI.
    CHECK(set(options, "session.x64quantprecision", "1"));
    return NULL;
}

static const char *open_session(photos_network *network, const void *bytes, size_t count, void *options) {
    CHECK(FUNCTION(CreateSessionFromArray, void *, const void *, size_t, void *, void **)(
        environment, bytes, count, options, &network->session));
    CHECK(FUNCTION(SessionGetInputName, void *, size_t, void *, char **)(
        network->session, 0, allocator, &network->input_name));
    CHECK(FUNCTION(SessionGetOutputCount, void *, size_t *)(network->session, &network->output_count));
    if (network->output_count > most_outputs) return "it has too many outputs";
    for (size_t index = 0; index < network->output_count; index++) {
        CHECK(FUNCTION(SessionGetOutputName, void *, size_t, void *, char **)(
            network->session, index, allocator, &network->output_names[index]));
    }
    return NULL;
}

const char *photos_load_network(const void *bytes, size_t count, int threads, photos_network **network) {
    void *options = NULL;
    CHECK(FUNCTION(CreateSessionOptions, void **)(&options));
    *network = calloc(1, sizeof **network);
    const char *failure = *network ? configure(options, threads) : "there is not enough memory";
    if (!failure) failure = open_session(*network, bytes, count, options);
    release(ReleaseSessionOptions, options);
    return failure;
}

static const char *read_shape(void *description, int64_t *shape, size_t *dimensions) {
    int elements = 0;
    CHECK(FUNCTION(GetTensorElementType, void *, int *)(description, &elements));
    CHECK(FUNCTION(GetDimensionsCount, void *, size_t *)(description, dimensions));
    if (elements != float_elements || *dimensions > PHOTOS_MOST_DIMENSIONS) return "an output has an unknown form";
    CHECK(FUNCTION(GetDimensions, void *, int64_t *, size_t)(description, shape, *dimensions));
    return NULL;
}

static const char *pass_on(void *output, photos_output_receiver receive, void *context) {
    void *description = NULL;
    float *values = NULL;
    CHECK(FUNCTION(GetTensorMutableData, void *, float **)(output, &values));
    CHECK(FUNCTION(GetTensorTypeAndShape, void *, void **)(output, &description));
    int64_t shape[PHOTOS_MOST_DIMENSIONS];
    size_t dimensions = 0;
    const char *failure = read_shape(description, shape, &dimensions);
    release(ReleaseTensorTypeAndShapeInfo, description);
    if (!failure) receive(context, shape, dimensions, values);
    return failure;
}

const char *photos_run_network(photos_network *network, const void *values, size_t byte_count, const int64_t *shape,
                               size_t dimensions, photos_output_receiver receive, void *context) {
    void *input = NULL;
    CHECK(FUNCTION(CreateTensorWithDataAsOrtValue, void *, const void *, size_t, const int64_t *, size_t, int, void **)(
        memory, values, byte_count, shape, dimensions, float_elements, &input));
    void *outputs[most_outputs] = {0};
    void *status = FUNCTION(Run, void *, void *, char **, void **, size_t, char **, size_t, void **)(
        network->session, NULL, &network->input_name, &input, 1, network->output_names, network->output_count, outputs);
    const char *failure = status ? describe(status) : NULL;
    for (size_t index = 0; index < network->output_count; index++) {
        if (!failure) failure = pass_on(outputs[index], receive, context);
        release(ReleaseValue, outputs[index]);
    }
    release(ReleaseValue, input);
    return failure;
}
