// The files in which the x86-64 recorders hand inputs to compute.c. Both processors lay these structures out alike.
#pragma once
#include "CPhotosHEVC.h"
#include "jpeg_reader.h"

/// The arguments of `photos_hevc_decode`. The slice's data follows.
typedef struct {
    photos_hevc_settings settings;
    uint8_t factors[3 * photos_hevc_factor_count];
} slice_record;

/// What libjpeg made of a JPEG's header, so that arm64 needs no libjpeg of its own. The scan's data follows.
typedef struct {
    struct jpeg_decompress_struct codec;
    jpeg_component_info components[max_components];
    JQUANT_TBL quantizers[NUM_QUANT_TBLS];
    JHUFF_TBL dc_tables[NUM_HUFF_TBLS], ac_tables[NUM_HUFF_TBLS];
} jpeg_record;
