#include "CPhotosSystem.h"

#include <sys/timex.h>

int64_t photos_synchronized_time(void) {
    struct timex state = {0};
    int result = adjtimex(&state);
    if (result < 0 || result == TIME_ERROR || (state.status & STA_UNSYNC)) return -1;
    return state.time.tv_sec;
}
