#include "CPhotosPixels.h"

#define FOR_EACH_PIXEL(plane, pixel)                                                                      \
    for (int y = 0; y < plane.height; y++)                                                                \
        for (uint8_t *pixel = plane.data + y * plane.stride, *end = pixel + 4 * plane.width; pixel < end; \
             pixel += 4)

void photos_premultiply(photos_plane pixels) {
    FOR_EACH_PIXEL(pixels, pixel) {
        for (int i = 0; i < 3; i++) pixel[i] = (pixel[i] * pixel[3] + 127) / 255;
    }
}

void photos_unpremultiply(photos_plane pixels) {
    FOR_EACH_PIXEL(pixels, pixel) {
        int alpha = pixel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int i = 0; i < 3; i++) pixel[i] = pixel[i] >= alpha ? 255 : (pixel[i] * 255 + alpha / 2) / alpha;
    }
}

void photos_flatten_on_white(photos_plane pixels) {
    FOR_EACH_PIXEL(pixels, pixel) {
        for (int i = 0; i < 3; i++) pixel[i] = 255 - ((255 - pixel[i]) * pixel[3] + 127) / 255;
        pixel[3] = 255;
    }
}
