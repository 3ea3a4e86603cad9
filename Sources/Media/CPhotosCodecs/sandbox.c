// What a codec can still do after a hostile file has taken it over. Landlock limits the files, and seccomp the calls.
#define _GNU_SOURCE
#include "CPhotosCodecs.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/// Codecs are loaded when a file first needs them, and they ask how many cores there are.
/// Some builds of FFmpeg complain at their start if they get no random bytes.
static const char *const system_paths[] = {
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64", "/etc/ld.so.cache",
    "/sys/devices/system/cpu", "/sys/devices/system/node", "/proc/cpuinfo", "/dev/urandom",
};

/// Memory, threads, time, signals to oneself, and descriptors that are open already. A name that an architecture
/// lacks is passed over.
static const char *const harmless_calls[] = {
    "access", "alarm", "arch_prctl", "brk", "clock_getres", "clock_getres_time64", "clock_gettime", "clock_gettime64",
    "clock_nanosleep", "clock_nanosleep_time64", "close", "dup", "dup2", "dup3", "epoll_create1", "epoll_ctl",
    "epoll_pwait", "epoll_wait", "eventfd2", "exit", "exit_group", "faccessat", "faccessat2", "fadvise64", "fstat",
    "fstat64", "fstatat64", "fstatfs", "fsync", "ftruncate", "ftruncate64", "futex", "futex_time64", "get_mempolicy",
    "getcpu", "getcwd", "getdents64", "getegid", "getegid32", "geteuid", "geteuid32", "getgid", "getgid32", "getpid",
    "getrandom", "getrlimit", "getrusage", "gettid", "gettimeofday", "getuid", "getuid32", "_llseek", "lseek", "lstat",
    "madvise", "membarrier", "memfd_create", "mmap", "mmap2", "mprotect", "mremap", "munmap", "nanosleep",
    "newfstatat", "pipe2", "poll", "ppoll", "ppoll_time64", "pread64", "pwrite64", "read", "readlink", "readlinkat",
    "readv", "recv", "recvfrom", "recvmsg", "restart_syscall", "rseq", "rt_sigaction", "rt_sigprocmask",
    "rt_sigreturn", "sched_get_priority_max", "sched_get_priority_min", "sched_getaffinity", "sched_getattr",
    "sched_getparam", "sched_getscheduler", "sched_yield", "send", "sendmsg", "sendto", "set_robust_list",
    "set_tid_address", "set_tls", "setitimer", "sigaltstack", "sigreturn", "stat", "stat64", "statx", "sysinfo", "time",
    "timerfd_create", "timerfd_settime", "times", "ugetrlimit", "uname", "write", "writev",
};

/// Setting a descriptor's owner is left out, since that would send signals to another process.
static const int harmless_descriptor_commands[] = {
    F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_ADD_SEALS, F_GET_SEALS,
};

static const uint64_t reading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
/// Every right that Landlock's first version knows. Seccomp refuses the calls for those that came later.
static const uint64_t all_rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;

bool photos_has_landlock(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

/// Grants rights to a file, or to all that is below a folder. One that is missing needs none.
static void allow_path(int ruleset, const char *path, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {.allowed_access = rights, .parent_fd = open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.parent_fd < 0) return;
    if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode))
        rule.allowed_access &= ~LANDLOCK_ACCESS_FS_READ_DIR;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

/// Lets the process read the folders from which libraries are loaded.
static void allow_libraries(int ruleset) {
    for (size_t index = 0; index < COUNT(system_paths); index++) allow_path(ruleset, system_paths[index], reading);
    char *folders = strdup(getenv("LD_LIBRARY_PATH") ?: ""), *rest = folders;
    for (char *folder; (folder = strsep(&rest, ":"));)
        if (folder[0] == '/') allow_path(ruleset, folder, reading);
    free(folders);
}

/// Lets the process become a program, which opens its standard input and output again by name in order to seek.
static void allow_program(int ruleset, const char *program) {
    uint64_t running = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
    allow_path(ruleset, program, running);
    Dl_info loader;
    if (dladdr((void *)getauxval(AT_BASE), &loader)) allow_path(ruleset, loader.dli_fname, running);

    // A program that was installed under a prefix of its own has its libraries there.
    char resolved[PATH_MAX], libraries[PATH_MAX + sizeof "/../lib"];
    if (realpath(program, resolved)) {
        *strrchr(resolved, '/') = 0;
        snprintf(libraries, sizeof libraries, "%s/../lib", resolved);
        allow_path(ruleset, libraries, reading);
    }
    allow_path(ruleset, "/proc/self/fd/0", LANDLOCK_ACCESS_FS_READ_FILE);
    allow_path(ruleset, "/proc/self/fd/1", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
}

/// Applies Landlock, if the kernel has it. `program` is null for the worker itself.
static bool restrict_files(const char *program, char *const *readable, size_t count) {
    if (!photos_has_landlock()) return true;
    struct landlock_ruleset_attr handled = {.handled_access_fs = all_rights};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) return false;
    allow_libraries(ruleset);
    for (size_t index = 0; index < count; index++) allow_path(ruleset, readable[index], LANDLOCK_ACCESS_FS_READ_FILE);
    if (program) allow_program(ruleset, program);
    bool is_restricted = syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    close(ruleset);
    return is_restricted;
}

/// Allows a call only when the masked bits of one argument have a value.
static int allow_when(scmp_filter_ctx filter, int call, unsigned argument, uint64_t mask, uint64_t value) {
    return seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1, SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value));
}

/// Applies seccomp. A call that is not listed fails with EPERM, and does not end the process, since libraries try
/// calls that they can do without. Returns 0 or a negative errno.
static int restrict_calls(bool runs_program) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (!filter) return -ENOMEM;
    int failure = seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
    for (size_t index = 0; index < COUNT(harmless_calls); index++) {
        int call = seccomp_syscall_resolve_name(harmless_calls[index]);
        if (call >= 0) failure = failure ?: seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0);
    }
    for (size_t index = 0; index < COUNT(harmless_descriptor_commands); index++) {
        failure = failure ?: allow_when(filter, SCMP_SYS(fcntl), 1, UINT32_MAX, harmless_descriptor_commands[index]);
        failure = failure ?: allow_when(filter, SCMP_SYS(fcntl64), 1, UINT32_MAX, harmless_descriptor_commands[index]);
    }
    // Threads, and no processes. A filter cannot see the flags of clone3, so the C library is told to use clone.
    failure = failure ?: allow_when(filter, SCMP_SYS(clone), 0, CLONE_THREAD, CLONE_THREAD);
    failure = failure ?: seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    failure = failure ?: allow_when(filter, SCMP_SYS(tgkill), 0, UINT32_MAX, getpid());
    failure = failure ?: allow_when(filter, SCMP_SYS(prlimit64), 0, UINT32_MAX, 0);
    failure = failure ?: allow_when(filter, SCMP_SYS(prctl), 0, UINT32_MAX, PR_SET_NAME);
    // Landlock's first version lets a file that can be read be emptied, by opening it with O_TRUNC.
    uint64_t changing = O_ACCMODE | O_CREAT | O_TRUNC;
    failure = failure ?: allow_when(filter, SCMP_SYS(openat), 2, changing, O_RDONLY);
    if (runs_program) {
        failure = failure ?: allow_when(filter, SCMP_SYS(openat), 2, O_ACCMODE, O_WRONLY);
        failure = failure ?: allow_when(filter, SCMP_SYS(openat), 2, O_ACCMODE, O_RDWR);
        failure = failure ?: seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(execve), 0);
    }
    failure = failure ?: seccomp_load(filter);
    seccomp_release(filter);
    return failure;
}

static const char *enter_sandbox(const char *program, char *const *readable, size_t count) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !restrict_files(program, readable, count))
        return strerror(errno);
    int failure = restrict_calls(program != NULL);
    return failure ? strerror(-failure) : NULL;
}

const char *photos_sandbox_worker(char *const *libraries, size_t count) {
    // Above this size libvips would unpack a picture into a temporary file.
    setenv("VIPS_DISC_THRESHOLD", "3g", 1);
    return enter_sandbox(NULL, libraries, count);
}

const char *photos_run_sandboxed(const char *path, char *const *arguments, unsigned further_inputs) {
    syscall(SYS_close_range, 3 + further_inputs, ~0U, 0);
    // The process ends or becomes another, so nothing here is freed.
    char **inputs = calloc(further_inputs + 1, sizeof *inputs);
    if (!inputs) return strerror(errno);
    for (unsigned index = 0; index < further_inputs; index++)
        if (asprintf(&inputs[index], "/proc/self/fd/%u", 3 + index) < 0) return strerror(errno);
    const char *failure = enter_sandbox(path, inputs, further_inputs);
    if (failure) return failure;
    execv(path, arguments);
    return strerror(errno);
}
