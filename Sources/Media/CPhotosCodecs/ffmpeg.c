#include "loading.h"
#include "photos_ffmpeg.h"

static photos_avcodec avcodec;
static photos_avformat avformat;
static photos_swscale swscale;

// Only the major version whose headers were compiled has the same structures.
PHOTOS_LOADER(photos_load_avcodec, avcodec, "libavcodec.so." AV_STRINGIFY(LIBAVCODEC_VERSION_MAJOR), PHOTOS_AVCODEC)
PHOTOS_LOADER(photos_load_avformat, avformat, "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR),
              PHOTOS_AVFORMAT)
PHOTOS_LOADER(photos_load_swscale, swscale, "libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR), PHOTOS_SWSCALE)

bool photos_av_is_interlaced(const AVFrame *frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    return frame->flags & AV_FRAME_FLAG_INTERLACED;
#else
    return frame->interlaced_frame;
#endif
}

const int32_t *photos_av_display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
    const AVPacketSideData *entries = stream->codecpar->coded_side_data;
    int count = stream->codecpar->nb_coded_side_data;
#else
    const AVPacketSideData *entries = stream->side_data;
    int count = stream->nb_side_data;
#endif
    for (int i = 0; i < count; i++)
        if (entries[i].type == AV_PKT_DATA_DISPLAYMATRIX && entries[i].size >= 9 * sizeof(int32_t))
            return (const int32_t *)entries[i].data;
    return NULL;
}
