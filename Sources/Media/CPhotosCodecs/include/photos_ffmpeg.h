#pragma once
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <stdbool.h>

#define PHOTOS_AVCODEC(X)                                                                                             \
    X(avcodec_find_decoder) X(avcodec_alloc_context3) X(avcodec_parameters_to_context) X(avcodec_open2)               \
    X(avcodec_free_context) X(avcodec_send_packet) X(avcodec_receive_frame) X(avcodec_flush_buffers)                  \
    X(avcodec_get_name) X(av_packet_alloc) X(av_packet_free) X(av_packet_unref) X(av_new_packet) X(av_frame_alloc)    \
    X(av_frame_free) X(av_frame_get_buffer) X(av_pix_fmt_desc_get) X(av_mallocz) X(av_free) X(av_strerror)            \
    X(av_dict_get) X(av_dict_set) X(av_dict_free)
#define PHOTOS_AVFORMAT(X)                                                                                            \
    X(avformat_alloc_context) X(avformat_open_input) X(avformat_find_stream_info) X(avformat_close_input)             \
    X(avio_alloc_context) X(avio_context_free) X(av_read_frame) X(av_seek_frame) X(av_guess_sample_aspect_ratio)
#define PHOTOS_SWSCALE(X) X(sws_getContext) X(sws_scale) X(sws_freeContext)

#define PHOTOS_POINTER(name) __typeof__(name) *name;
typedef struct { PHOTOS_AVCODEC(PHOTOS_POINTER) } photos_avcodec;
typedef struct { PHOTOS_AVFORMAT(PHOTOS_POINTER) } photos_avformat;
typedef struct { PHOTOS_SWSCALE(PHOTOS_POINTER) } photos_swscale;

// Each is null when its library cannot be loaded. Call them from one thread at a time.
const photos_avcodec *photos_load_avcodec(void);
const photos_avformat *photos_load_avformat(void);
const photos_swscale *photos_load_swscale(void);

// What Swift cannot import, and what differs between FFmpeg 5 and 8.
static const int photos_av_end = AVERROR_EOF, photos_av_again = AVERROR(EAGAIN), photos_av_no_memory = AVERROR(ENOMEM);
static const int photos_av_bicubic = SWS_BICUBIC;
static const int64_t photos_av_no_time = AV_NOPTS_VALUE;
bool photos_av_is_interlaced(const AVFrame *frame);
/// The nine numbers of the stream's display matrix, or null.
const int32_t *photos_av_display_matrix(const AVStream *stream);
