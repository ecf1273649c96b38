#include "download.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "folder.h"

static const char MODEL[] = "openai-community/gpt2";

// With their published lengths, by which a file that stopped early is known.
static const struct {
    const char *name;
    off_t bytes;
} files[] = {{"config.json", 665}, {"tokenizer.json", 1355256}, {"model.safetensors", 548105171}};
enum { FILES = sizeof files / sizeof *files };

static const char *variable_or(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static off_t length_of(Path path) {
    struct stat status;
    return stat(path.text, &status) == 0 ? status.st_size : -1;
}

static bool is_whole(const char *folder, int file) {
    return length_of(path_in(folder, files[file].name)) == files[file].bytes;
}

// Returns whether the program ran and succeeded.
static bool run(const char *const *command) {
    pid_t child;
    int status;
    const int error = posix_spawnp(&child, *command, NULL, NULL, (char *const *)command, environ);
    if (error) console_fail(EXIT_FAILURE, "cannot run %s: %s", *command, strerror(error));
    return waitpid(child, &status, 0) == child && status == 0;
}

// A file has another name until all of it has come.
static void fetch(const char *folder, int file) {
    char url[PATH_MAX];
    snprintf(url, sizeof url, "%s/%s/resolve/main/%s",
             variable_or("HF_ENDPOINT", "https://huggingface.co"), MODEL, files[file].name);
    const Path partial = path_in(folder, "partial"), whole = path_in(folder, files[file].name);
    console_note("fetching %s", url);
    const bool has_ended =
        run((const char *[]){"curl", "--fail", "--location", "--show-error", "--speed-time", "60",
                             isatty(STDERR_FILENO) ? "--progress-bar" : "--silent", "--output",
                             partial.text, "--url", url, NULL});
    const off_t bytes = length_of(partial);
    if (has_ended && bytes == files[file].bytes && rename(partial.text, whole.text) == 0) return;
    remove(partial.text);
    console_fail(EXIT_FAILURE,
                 "the download of %s failed, with %lld of its %lld bytes, and was thrown away. Run "
                 "this again, or give --model FOLDER",
                 files[file].name, bytes < 0 ? 0 : (long long)bytes, (long long)files[file].bytes);
}

static void ask_leave(const char *folder) {
    char answer[16] = "";
    if (isatty(STDIN_FILENO)) {
        fprintf(stderr, "Download %s (550 MB) into %s? [y/N] ", MODEL, folder);
        if (fgets(answer, sizeof answer, stdin) && strchr("yY", *answer)) return;
    }
    console_fail(EXIT_BAD_USAGE,
                 "--prompt needs the model. Add --download to fetch %s (550 MB) into %s, or give "
                 "--model FOLDER",
                 MODEL, folder);
}

const char *cached_model(bool may_download) {
    static Path path;
    const Path usual_cache = path_in(variable_or("HOME", "."), ".cache");
    path = path_in(variable_or("XDG_CACHE_HOME", usual_cache.text), "cuda-ladder/gpt2");
    const char *folder = path.text;

    bool has_all = true;
    for (int file = 0; file < FILES; file++) {
        if (is_whole(folder, file)) continue;
        has_all = false;
        if (length_of(path_in(folder, files[file].name)) >= 0)
            console_note("%s/%s is cut short or changed, so it is not used", folder,
                         files[file].name);
    }
    if (has_all) return folder;
    if (length_of(path_in(folder, "partial")) >= 0)
        console_note("an earlier download did not finish, so what it fetched last is not used");
    if (!may_download) ask_leave(folder);

    // The lock makes a second run wait for the first one's download.
    if (!run((const char *[]){"mkdir", "-p", "--", folder, NULL})) exit(EXIT_FAILURE);
    const int lock = open(folder, O_RDONLY);
    if (lock < 0) console_fail(EXIT_FAILURE, "cannot open %s: %s", folder, strerror(errno));
    flock(lock, LOCK_EX);
    for (int file = 0; file < FILES; file++)
        if (!is_whole(folder, file)) fetch(folder, file);
    close(lock);
    return folder;
}
