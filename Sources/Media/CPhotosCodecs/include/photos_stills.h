// libvips, whose calls are variadic, and LibRaw, whose structures are too large for Swift to import.
#pragma once
#include "CPhotosPixels.h"

typedef struct photos_vips_image photos_vips_image;

typedef struct {
    int width, height, orientation;
    bool is_cmyk;
    /// Whether `photos_vips_read` gives samples of 16 bits.
    bool is_deep;
    /// An ICC profile that applies to the pixels of `photos_vips_read`. It lives as long as the image.
    const void *profile;
    size_t profile_size;
} photos_vips_header;

bool photos_load_vips(void);
/// The last failure, or the damage that the last read went past. Empty when there was none.
const char *photos_vips_message(void);
/// Reads an image's header, and returns null on failure. `loader` names one of libvips's buffer loaders. `bytes` must
/// outlive the image. `page` counts from 0.
photos_vips_image *photos_vips_open(const char *loader, const void *bytes, size_t count, int page,
                                    photos_vips_header *header);
void photos_vips_release_pixels(photos_vips_image *image);
void photos_vips_close(photos_vips_image *image);
/// Decodes a rectangle as RGB, RGBA or CMYK, averaged over squares of `shrink` pixels. It works once for each image,
/// and the pixels live until they are released. Fails once `stop` says so.
bool photos_vips_read(photos_vips_image *image, int x, int y, int width, int height, int shrink, bool (*stop)(void),
                      photos_plane *pixels);
/// libvips's own profile, for CMYK files that bring none.
const void *photos_vips_cmyk_profile(size_t *size);

typedef struct photos_raw photos_raw;

typedef struct {
    /// As developed, before the orientation is applied.
    int width, height, orientation;
    /// The camera's clock as seconds since 1970, or zero.
    int64_t clock;
    const char *make, *model;
} photos_raw_header;

bool photos_load_raw(void);
/// Reads a RAW file's header, and returns null on failure. `bytes` must outlive the result.
photos_raw *photos_raw_open(const void *bytes, size_t count, photos_raw_header *header, photos_message *message);
void photos_raw_close(photos_raw *raw);
/// The largest embedded JPEG, or null.
const void *photos_raw_preview(photos_raw *raw, size_t *count);
/// Develops the sensor data as linear light in 16 bits, unturned. A pixel has four samples, of which `colors` count:
/// one of grey, or three with the primaries of ProPhoto. They live until `photos_raw_release`.
bool photos_raw_develop(photos_raw *raw, bool half_size, bool (*stop)(void), photos_plane *pixels, int *colors,
                        photos_message *message);
/// Frees the sensor data and what was developed from it.
void photos_raw_release(photos_raw *raw);
