// All that is compiled for any processor.
#include "blocks.h"

#include <pthread.h>
#include <string.h>

bool photos_hevc_is_available(void) {
    return SUPPORTS_X86_FEATURE("avx2") && SUPPORTS_X86_FEATURE("bmi") && SUPPORTS_X86_FEATURE("bmi2");
}

size_t photos_hevc_unescape(const uint8_t *from, size_t count, uint8_t *to) {
    size_t written = 0, copied = 0;
    for (size_t at = 2; at < count; at++) {
        const uint8_t *three = memchr(from + at, 3, count - at);
        if (!three) break;
        at = three - from;
        if (from[at - 1] || from[at - 2]) continue;
        memcpy(to + written, from + copied, at - copied);
        written += at - copied;
        copied = at + 1;
    }
    memcpy(to + written, from + copied, count - copied);
    return written + count - copied;
}

#ifdef HAS_INTRINSICS
static void make_tables(void) {
    hevc_make_states();
    hevc_make_scans();
    hevc_make_bases();
}
#endif

bool photos_hevc_decode(const photos_hevc_settings *settings, const uint8_t *factors, const uint8_t *data, size_t count,
                        uint8_t *samples, ptrdiff_t stride) {
    if (!photos_hevc_is_available()) return false;
#ifdef HAS_INTRINSICS
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    return hevc_decode_slice(settings, factors, data, count, samples, stride);
#else
    return false;
#endif
}
