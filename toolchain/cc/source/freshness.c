#include "freshness.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const uint64_t FNV_START = 0xCBF29CE484222325;

// FNV-1a, with the string's closing zero.
static void digest(uint64_t *hash, const char *string) {
    do
        *hash = (*hash ^ (unsigned char)*string) * 0x100000001B3;
    while (*string++);
}

static const char *file_time(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return "none";
    return format("%ld.%ld", (long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static void digest_file_time(uint64_t *hash, const char *path) {
    digest(hash, file_time(path));
}

// A library that -l names may be in any folder that -L or LIBRARY_PATH does.
static void digest_libraries(uint64_t *hash, const Request *request) {
    const List *flags = &request->link_flags;
    const char *path = getenv("LIBRARY_PATH");
    List folders = {0};
    list_add_words(&folders, format("%s:/usr/local/lib", path ? path : ""), ":");
    for (size_t i = 0; i < flags->count; i++)
        if (starts_with(flags->items[i], "-L")) LIST_ADD(&folders, flags->items[i] + 2);
    for (size_t i = 0; i < flags->count; i++) {
        digest_file_time(hash, flags->items[i]);
        for (size_t f = 0; starts_with(flags->items[i], "-l") && f < folders.count; f++) {
            digest_file_time(hash, format("%s/lib%s.a", folders.items[f], flags->items[i] + 2));
            digest_file_time(hash, format("%s/lib%s.so", folders.items[f], flags->items[i] + 2));
        }
    }
    for (size_t i = 0; i < request->objects.count; i++)
        digest_file_time(hash, request->objects.items[i]);
}

const char *freshness_identity(const Program *program, const char *source) {
    uint64_t hash = FNV_START;
    for (size_t i = 0; i < program->stage.copies.count; i++)
        if (equal(program->stage.copies.items[i], source))
            digest(&hash, program->stage.originals.items[i]);
    digest(&hash, program->stage.all_text.bytes); // a process may load two versions of one source
    for (size_t i = 0; i < program->request.macros.count; i++)
        digest(&hash, program->request.macros.items[i]);
    return format("%016" PRIx64, hash);
}

const char *freshness_digest(const Program *program, char **arguments) {
    const Toolkit *toolkit = &program->toolkit;
    uint64_t hash = FNV_START;
    digest(&hash, program->stage.all_text.bytes);
    for (; *arguments; arguments++)
        digest(&hash, *arguments);
    digest_libraries(&hash, &program->request);
    digest(&hash, toolkit->cxx);
    if (toolkit->nvcc)
        digest(&hash, format("%d %s", toolkit->cuda_version, toolkit->gpu_code.bytes));
    digest_file_time(&hash, "/proc/self/exe");
    digest_file_time(&hash, toolkit->library);
    digest_file_time(&hash, toolkit->emulator_library);
    digest_file_time(&hash, toolkit->launcher_library);
    return format("%016" PRIx64 "\n", hash);
}

static void add_times(Text *stamp, const List *files, size_t first) {
    for (size_t i = first; i < files->count; i++)
        text_add_string(stamp, format("%s %s\n", file_time(files->items[i]), files->items[i]));
}

const char *freshness_stamp(const Program *program, const char *digest, size_t files_digested) {
    Text stamp = {0};
    text_add_string(&stamp, digest);
    add_times(&stamp, &program->stage.originals, files_digested);
    add_times(&stamp, &program->dependencies, 0);
    return format("%s\n%s", stamp.bytes, program->refusals ? program->refusals : "");
}

const char *freshness_check(const char *stamp, const char *digest) {
    if (!starts_with(stamp, digest)) return NULL;
    for (const char *line = stamp + strlen(digest), *end; (end = strchr(line, '\n'));
         line = end + 1) {
        if (end == line) return end + 1;
        const char *path = memchr(line, ' ', (size_t)(end - line));
        if (!path ||
            !starts_with(line,
                         format("%s ", file_time(format("%.*s", (int)(end - path - 1), path + 1)))))
            return NULL;
    }
    return NULL;
}

static void add_for_make(Text *rule, const char *path) {
    for (; *path; path++) {
        if (strchr(" #$", *path)) text_add_string(rule, *path == '$' ? "$" : "\\");
        text_add(rule, path, 1);
    }
}

const char *freshness_rule(const Program *program, const char *target) {
    List all = {0}, *files = &all;
    list_add_list(files, &program->stage.originals);
    for (size_t i = 0; i < program->dependencies.count; i++) {
        const char *path = program->dependencies.items[i];
        if (!starts_with(path, "/usr/") && !strstr(path, "/emulator/include/") &&
            !list_has(files, path))
            LIST_ADD(files, path);
    }
    Text rule = {0};
    add_for_make(&rule, target);
    text_add_string(&rule, ":");
    for (size_t i = 0; i < files->count; i++) {
        text_add_string(&rule, " ");
        add_for_make(&rule, files->items[i]);
    }
    if (program->request.is_toolkits) { // so that a newer emulator builds it again
        text_add_string(&rule, " ");
        add_for_make(&rule, program->toolkit.runtime_library);
    }
    text_add_string(&rule, "\n");
    for (size_t i = program->stage.sources.count;
         program->request.phony_targets && i < files->count; i++) {
        add_for_make(&rule, files->items[i]);
        text_add_string(&rule, ":\n");
    }
    return rule.bytes;
}
