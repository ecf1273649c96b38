#include "whole_file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "array.h"

#define DRAFT_PREFIX ".ladder-draft-"

static char destination[PATH_MAX], draft[PATH_MAX + 32];
static volatile sig_atomic_t draft_exists;

static void remove_draft(void) {
    if (draft_exists) unlink(draft);
    draft_exists = false;
}

static void remove_draft_and_stop(int number) {
    remove_draft();
    signal(number, SIG_DFL);
    raise(number);
}

static void watch_for_the_end(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    static bool watching;
    if (watching) return;
    watching = true;
    atexit(remove_draft);
    at_quick_exit(remove_draft);
    signal(SIGXFSZ, SIG_IGN); // so that a size limit fails the write, as a full disk does
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction current;
        sigaction(endings[i], NULL, &current);
        if (current.sa_handler == SIG_DFL) signal(endings[i], remove_draft_and_stop);
    }
}

bool is_same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

// Even where the output goes to a file, that file has more in it, and must stay.
static bool is_standard_output(const char *path) {
    return is_same_file(path, "/dev/stdout");
}

// Such as /dev/stdout or a pipe, which cannot be replaced.
static bool is_stream(const char *path) {
    struct stat status;
    return is_standard_output(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

// Sets `destination` and *mode: those of an older file, through any link, if there is one.
static int find_destination(const char *path, mode_t *mode) {
    struct stat older;
    if (stat(path, &older) == 0) {
        if (S_ISDIR(older.st_mode)) return EISDIR;
        *mode = older.st_mode & 0777;
        return access(path, W_OK) == 0 && realpath(path, destination) ? 0 : errno;
    }
    if (errno != ENOENT) return errno;
    const mode_t mask = umask(0);
    umask(mask);
    *mode = 0666 & ~mask;
    snprintf(destination, sizeof destination, "%s", path);
    return 0;
}

FILE *whole_file_open(const char *path) {
    remove_draft(); // a report may be saved while the program ends halfway through a picture

    if (is_standard_output(path)) return fflush(stdout), fdopen(dup(STDOUT_FILENO), "wb");
    if (is_stream(path)) return fopen(path, "wb");
    mode_t mode = 0;
    if ((errno = find_destination(path, &mode)) != 0) return NULL;

    watch_for_the_end();
    const char *slash = strrchr(destination, '/');
    const int folder_length = slash ? (int)(slash + 1 - destination) : 0;
    snprintf(draft, sizeof draft, "%.*s" DRAFT_PREFIX "XXXXXX", folder_length, destination);
    draft_exists = true;
    const int descriptor = mkstemp(draft);
    draft_exists = descriptor >= 0;
    if (descriptor < 0) return NULL;
    fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

int whole_file_close(FILE *file, int error) {
    if (!error && fflush(file) != 0) error = errno;
    if (!error && draft_exists && fsync(fileno(file)) != 0 && errno != EINVAL) error = errno;
    if (fclose(file) != 0 && !error) error = errno;
    if (!error && draft_exists && rename(draft, destination) != 0) error = errno;
    remove_draft();
    return error;
}

int whole_file_save(const char *path, const void *bytes, size_t length) {
    FILE *file = whole_file_open(path);
    if (!file) return errno;
    return whole_file_close(file, fwrite(bytes, 1, length, file) == length ? 0 : errno);
}

int whole_file_check(const char *path) {
    if (is_stream(path)) return access(path, W_OK) == 0 ? 0 : errno;
    FILE *file = whole_file_open(path);
    if (!file) return errno;
    whole_file_close(file, ECANCELED);
    return 0;
}

void whole_file_remove_drafts(const char *folder) {
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0)
            unlinkat(dirfd(entries), entry->d_name, 0);
    if (entries) closedir(entries);
}
