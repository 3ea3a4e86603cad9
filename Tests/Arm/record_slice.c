// The linker's --wrap puts this between PhotosHEVC and its C, so that the real header parser makes the records.
#include "files.h"
#include "records.h"

#include <string.h>

__typeof__(photos_hevc_decode) __real_photos_hevc_decode;

/// Writes a `slice_record` and the slice's data to standard output, and then decodes as usual.
bool __wrap_photos_hevc_decode(const photos_hevc_settings *settings, const uint8_t *factors, const uint8_t *data,
                               size_t count, uint8_t *samples, ptrdiff_t stride) {
    slice_record record = {.settings = *settings};
    memcpy(record.factors, factors, sizeof record.factors);
    write_bytes(stdout, &record, sizeof record);
    write_bytes(stdout, data, count);
    return __real_photos_hevc_decode(settings, factors, data, count, samples, stride);
}
