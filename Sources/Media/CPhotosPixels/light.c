// The two loops over linear light that take most of the time of an edit.
#include "CPhotosPixels.h"

#include "vectors.h"

/// Red, green, blue and alpha.
typedef float pixel __attribute__((vector_size(16), aligned(4)));

enum { level_count = 256, run_length = 64 };

/// The value brought between zero and `limit`. What is not a number becomes zero.
INLINE float bounded(float value, float limit) {
    float positive = value > 0 ? value : 0;
    return positive < limit ? positive : limit;
}

INLINE float sample_at(const void *samples, int sample_size, int index) {
    return sample_size == 1 ? ((const uint8_t *)samples)[index] : ((const uint16_t *)samples)[index];
}

/// Reads a run of pixels that is short enough for its levels to be worked out first, in vectors.
INLINE void read_run(const photos_samples *from, int sample_size, int start, const float *mix, const pixel *lights,
                     pixel *restrict pixels, int count) {
    const float to_level = 255.0f / (sample_size == 1 ? UINT8_MAX : UINT16_MAX);
    float stored[3][run_length], shares[3][run_length];
    int below[3][run_length];
    for (int channel = 0; channel < 3; channel++)
        for (int x = 0; x < count; x++)
            stored[channel][x] = sample_at(from->channels[channel], sample_size, (start + x) * from->step) * to_level;
    for (int channel = 0; channel < 3; channel++) {
        const float *weights = mix + 4 * channel;
        for (int x = 0; x < count; x++) {
            float sum = weights[0] * stored[0][x] + weights[1] * stored[1][x] + weights[2] * stored[2][x];
            float level = bounded(sum + weights[3], 255);
            below[channel][x] = least((int)level, level_count - 2);
            shares[channel][x] = level - below[channel][x];
        }
    }
    for (int x = 0; x < count; x++) {
        pixel light = {0, 0, 0, 1};
        // A level between two of the table's gets its light from both.
        for (int channel = 0; channel < 3; channel++) {
            const pixel *entries = lights + channel * level_count + below[channel][x];
            light += entries[0] + (entries[1] - entries[0]) * shares[channel][x];
        }
        pixels[x] = light;
    }
}

WIDE static void read_light(const photos_samples *from, const float *mix, const pixel *lights, pixel *pixels,
                            int count) {
    for (int start = 0; start < count; start += run_length) {
        int length = least(run_length, count - start);
        if (from->sample_size == 1) read_run(from, 1, start, mix, lights, pixels + start, length);
        else read_run(from, 2, start, mix, lights, pixels + start, length);
    }
}

void photos_read_light(photos_samples from, const float *mix, const void *lights, void *pixels, int count) {
    read_light(&from, mix, lights, pixels, count);
}

/// How much shadows and highlights brighten a pixel. Neither is strong enough to make a lighter tone the darker.
INLINE float tone_factor(const photos_adjustments *settings, float luminance) {
    float brightness = __builtin_elementwise_sqrt(luminance > 0 ? luminance : 0);
    float darkness = bounded(1 - brightness, 1), lightness = bounded((brightness - 0.45f) / 0.85f, 1);
    float shadow = darkness * darkness * darkness, highlight = lightness * lightness * (3 - 2 * lightness);
    float change = 2.5f * settings->shadows * shadow + 0.8f * settings->highlights * highlight;
    float strength = 1 + __builtin_fabsf(change), weakness = 1 / strength;
    return change >= 0 ? strength : weakness;
}

/// Applies contrast and fade to the light of one channel.
INLINE float toned(const photos_adjustments *settings, float light) {
    // The square root of light is close to how bright it looks.
    float level = __builtin_elementwise_sqrt(bounded(light, 1));
    level += 0.9f * settings->contrast * level * (1 - level) * (2 * level - 1);
    level += 0.2f * settings->fade * (1 - level);
    return level * level;
}

INLINE float dot(const float *row, const float *color) {
    return row[0] * color[0] + row[1] * color[1] + row[2] * color[2];
}

WIDE static void adjust(photos_adjustments settings, const float *restrict to_wide, const float *restrict from_wide,
                        float (*restrict pixels)[4], int count) {
    for (int x = 0; x < count; x++) {
        float color[3], alpha = pixels[x][3];
        for (int channel = 0; channel < 3; channel++) color[channel] = dot(to_wide + 3 * channel, pixels[x]);
        float luminance = dot(settings.luminance_shares, color), factor = tone_factor(&settings, luminance);
        for (int channel = 0; channel < 3; channel++) {
            float saturated = luminance + (color[channel] - luminance) * (1 + settings.saturation);
            color[channel] = toned(&settings, saturated * factor);
        }
        for (int channel = 0; channel < 3; channel++) pixels[x][channel] = dot(from_wide + 3 * channel, color);
        // Whole pixels can be stored in vectors.
        pixels[x][3] = alpha;
    }
}

void photos_adjust(photos_adjustments settings, const float *to_wide, const float *from_wide, void *pixels, int count) {
    adjust(settings, to_wide, from_wide, pixels, count);
}
