#include "store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include "drawing.h"
#include "isolation.h"
#include "options.h"
#include "program.h"
#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/process.h"
#include "usage.h"

static const char *folder;
static uint64_t circumstances;

static uint64_t hash_path(uint64_t hash, const char *path) {
    const char *full = full_path(path);
    return hash_string(hash, full ? full : "");
}

// One class may be marked for several things at once.
static const char *folder_for_class(void) {
    uint64_t hash = hash_path(hash_path(1, options.class), options.assignment);
    FOR_EACH_STRING (name, options.chosen)
        hash = hash_string(hash, name);
    const char *path =
        make_folder(format("%s/%016" PRIx64, cache_folder("unfinished-marks"), hash));
    if (flock(open(path, O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fail(EXIT_USAGE, "%s is being marked already", options.class);
    return path;
}

static void settle_seed(void) {
    const char *path = format("%s/seed", folder);
    long earlier;
    uint32_t fresh = (uint32_t)getpid();
    if (!options.is_seeded && read_whole(contents_of(path), 0, LONG_MAX, &earlier)) {
        options.seed = (uint64_t)earlier;
        return;
    }
    if (!options.is_seeded && getrandom(&fresh, sizeof fresh, 0) > 0) options.seed = fresh >> 2;
    write_file(path, format("%" PRIu64, options.seed));
}

void store_open(void) {
    folder = options.is_class ? folder_for_class() : make_folder(workspace_file("marks"));
    settle_seed();
    circumstances = hash_string(1, format("%" PRIu64 " %ld %ld %d %d %d", options.seed,
                                          options.seconds, options.memory_mb, !isolation_lack,
                                          !nvcc_lack, drawings_are_wanted()));
    circumstances = hash_tools(circumstances);
}

// Only sources and settings count, since a report may be written in the task's folder.
static uint64_t hash_task(const Task *task) {
    uint64_t hash = hash_string(circumstances, task->name);
    FOR_EACH_STRING (name, files_in(task->folder))
        if (strstr(name, ".cu") || strcasestr(name, ".ini") || list_has(&task->files, name))
            hash = hash_age(hash_string(hash, name), format("%s/%s", task->folder, name));
    return hash;
}

static const char *path_of(const Submission *submission) {
    static const Task *latest;
    static uint64_t hash_of_latest;
    if (submission->task != latest) hash_of_latest = hash_task(latest = submission->task);
    uint64_t hash = hash_path(hash_of_latest, submission->path);
    FOR_EACH (source, submission->sources)
        hash = hash_string(hash_string(hash, source->name), source->text);
    return format("%s/%016" PRIx64, folder, hash);
}

void store_save(const Submission *submission, const Mark *mark) {
    save_whole(path_of(submission), mark, sizeof *mark);
}

const char *store_drawing(const Submission *submission) {
    return format("%s.html", path_of(submission));
}

bool store_load(Submission *submission) {
    Mark mark;
    FILE *file = fopen(path_of(submission), "rb");
    const bool is_whole = file && fread(&mark, sizeof mark, 1, file) == 1;
    if (file) fclose(file);
    if (is_whole) submission->mark = mark;
    return is_whole;
}

void store_discard(void) {
    remove_folder(folder);
}
