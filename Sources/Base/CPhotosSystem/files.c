#define _GNU_SOURCE
#include "CPhotosSystem.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

int photos_rename_without_replacing(const char *source, const char *destination) {
    if (renameat2(AT_FDCWD, source, AT_FDCWD, destination, RENAME_NOREPLACE) == 0) return 0;
    if (errno != EINVAL && errno != ENOSYS) return -1;
    // Some file systems lack the flag. A hard link refuses an existing name too.
    return link(source, destination) == 0 ? unlink(source) : -1;
}

int photos_reflink(int source, int destination) { return ioctl(destination, FICLONE, source); }

int photos_start_writeback(int descriptor) { return sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE); }

int photos_share_byte(int descriptor, int64_t offset, int take) {
    struct flock range = {.l_type = take ? F_RDLCK : F_UNLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &range);
}

int64_t photos_find_locked_byte(int descriptor, int64_t limit) {
    if (limit <= 0) return 0;
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = limit};
    if (fcntl(descriptor, F_OFD_GETLK, &range) < 0) return -1;
    return range.l_type == F_UNLCK ? limit : range.l_start;
}
