#include "download.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "folder.h"

static const char MODEL[] = "openai-community/gpt2";

static const struct {
    const char *name;
    off_t bytes;
    const char *sha256;
} files[] = {
    {"config.json", 665, "0daed7749b4f02b8f76240d5444551d7b08712dab4d0adb8239c56ba823bb7b4"},
    {"tokenizer.json", 1355256, "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6"},
    {"model.safetensors", 548105171,
     "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"}};
enum { FILES = sizeof files / sizeof *files };

enum { MOST_FRUITLESS_TRIES = 4, CURL_CANNOT_RESUME = 33 };

static const char *variable_or(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static off_t length_of(Path path) {
    struct stat status;
    return stat(path.text, &status) == 0 ? status.st_size : -1;
}

// A checksum takes seconds, so a file has it checked as it comes, and after that only its length.
static bool is_whole(const char *folder, int file) {
    return length_of(path_in(folder, files[file].name)) == files[file].bytes;
}

static bool has_all(const char *folder) {
    for (int file = 0; file < FILES; file++)
        if (!is_whole(folder, file)) return false;
    return true;
}

// Returns the program's exit status.
static int run(const char *const *command) {
    pid_t child;
    int status;
    const int error = posix_spawnp(&child, *command, NULL, NULL, (char *const *)command, environ);
    if (error) console_fail(EXIT_FAILURE, "cannot run %s: %s", *command, strerror(error));
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool is_as_published(Path path, int file) {
    return run((const char *[]){"sh", "-c", "test \"$(sha256sum <\"$0\")\" = \"$1  -\"", path.text,
                                files[file].sha256, NULL}) == 0;
}

// A file has another name until all of it has come, and has been checked.
static void fetch(const char *folder, int file) {
    char url[PATH_MAX], name[64];
    snprintf(url, sizeof url, "%s/%s/resolve/main/%s",
             variable_or("HF_ENDPOINT", "https://huggingface.co"), MODEL, files[file].name);
    snprintf(name, sizeof name, "%s.partial", files[file].name);
    const Path partial = path_in(folder, name), whole = path_in(folder, files[file].name);
    bool was_wrong = false;
    off_t furthest = 0;
    for (int tries = 0; tries < MOST_FRUITLESS_TRIES; tries++) {
        if (length_of(partial) < files[file].bytes) {
            sleep((unsigned)tries);
            console_note("%s %s", length_of(partial) > 0 ? "going on with" : "fetching", url);
            if (run((const char *[]){
                    "curl", "--fail", "--location", "--show-error", "--speed-time", "60",
                    "--continue-at", "-", isatty(STDERR_FILENO) ? "--progress-bar" : "--silent",
                    "--output", partial.text, "--url", url, NULL}) == CURL_CANNOT_RESUME)
                remove(partial.text);
        }
        if (length_of(partial) > furthest) furthest = length_of(partial), tries = 0;
        if (length_of(partial) < files[file].bytes) continue;
        if (is_as_published(partial, file) && rename(partial.text, whole.text) == 0) return;
        remove(partial.text);
        if (was_wrong)
            console_fail(EXIT_FAILURE,
                         "%s is not the published file: its SHA-256 differs. It was thrown away. "
                         "To use other weights, give --model FOLDER",
                         url);
        was_wrong = true;
    }
    console_fail(EXIT_FAILURE,
                 "the download of %s failed, with %lld of its %lld bytes. Run this again to go on "
                 "from there, or give --model FOLDER",
                 files[file].name, (long long)furthest, (long long)files[file].bytes);
}

// The folders in which Hugging Face's own tools keep the model, under its name or its older one.
static glob_t copies_from_the_hub(const char *cache) {
    const Path home = path_in(cache, "huggingface"),
               hub = path_in(variable_or("HF_HOME", home.text), "hub");
    const Path pattern = path_in(variable_or("HF_HUB_CACHE", hub.text),
                                 "models--{openai-community--,}gpt2/snapshots/*");
    glob_t copies = {0};
    glob(pattern.text, GLOB_BRACE, NULL, &copies);
    return copies;
}

// A link, which costs no room. If the hub's cache is cleared, the file is simply missing again.
static void borrow(const char *folder, int file, const glob_t *copies) {
    const Path ours = path_in(folder, files[file].name);
    char theirs[PATH_MAX];
    for (size_t i = 0; i < copies->gl_pathc && !is_whole(folder, file); i++) {
        const Path copy = path_in(copies->gl_pathv[i], files[file].name);
        if (!is_whole(copies->gl_pathv[i], file) || !is_as_published(copy, file) ||
            !realpath(copy.text, theirs))
            continue;
        remove(ours.text);
        if (symlink(theirs, ours.text) == 0) console_note("using %s", copy.text);
    }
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
    const char *cache = variable_or("XDG_CACHE_HOME", usual_cache.text);
    path = path_in(cache, "cuda-ladder/gpt2");
    const char *folder = path.text;
    if (has_all(folder)) return folder;
    for (int file = 0; file < FILES; file++)
        if (!is_whole(folder, file) && length_of(path_in(folder, files[file].name)) >= 0)
            console_note("%s/%s is cut short or changed, so it is not used", folder,
                         files[file].name);

    glob_t copies = copies_from_the_hub(cache);
    if (!may_download && copies.gl_pathc == 0) ask_leave(folder), may_download = true;

    // The lock makes a second run wait for the first one's download.
    if (run((const char *[]){"mkdir", "-p", "--", folder, NULL}) != 0) exit(EXIT_FAILURE);
    const int lock = open(folder, O_RDONLY);
    if (lock < 0) console_fail(EXIT_FAILURE, "cannot open %s: %s", folder, strerror(errno));
    flock(lock, LOCK_EX);
    for (int file = 0; file < FILES; file++)
        borrow(folder, file, &copies);
    globfree(&copies);
    if (!may_download && !has_all(folder)) ask_leave(folder);
    for (int file = 0; file < FILES; file++)
        if (!is_whole(folder, file)) fetch(folder, file);
    close(lock);
    return folder;
}
