#include "freshness.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"

static const char *file_time(const char *path) {
    return format("%016" PRIx64, hash_age(1, path));
}

// A library that -l names may be in any folder that -L or LIBRARY_PATH does.
static uint64_t hash_libraries(uint64_t hash, const Request *request) {
    List folders = split(format("%s:/usr/local/lib", getenv("LIBRARY_PATH") ?: ""), ":");
    FOR_EACH_STRING (flag, request->link_flags)
        if (starts_with(flag, "-L")) LIST_ADD(&folders, flag + 2);
    FOR_EACH_STRING (flag, request->link_flags) {
        hash = hash_age(hash, flag);
        if (!starts_with(flag, "-l")) continue;
        FOR_EACH_STRING (folder, folders) {
            hash = hash_age(hash, format("%s/lib%s.a", folder, flag + 2));
            hash = hash_age(hash, format("%s/lib%s.so", folder, flag + 2));
        }
    }
    FOR_EACH_STRING (object, request->objects)
        hash = hash_age(hash, object);
    return hash;
}

const char *freshness_identity(const Program *program, const char *source) {
    // A process may load two versions of one source.
    uint64_t hash = hash_string(1, program->stage.all_text.bytes);
    for (size_t i = 0; i < program->stage.copies.count; i++)
        if (equal(program->stage.copies.items[i], source))
            hash = hash_string(hash, program->stage.originals.items[i]);
    FOR_EACH_STRING (macro, program->request.macros)
        hash = hash_string(hash, macro);
    return format("%016" PRIx64, hash);
}

const char *freshness_digest(const Program *program, char **arguments) {
    const Toolkit *toolkit = &program->toolkit;
    uint64_t hash = hash_string(hash_string(1, program->stage.all_text.bytes), toolkit->cxx);
    for (; *arguments; arguments++)
        hash = hash_string(hash, *arguments);
    if (toolkit->nvcc)
        hash = hash_string(hash, format("%d %s", toolkit->cuda_version, toolkit->gpu_code.bytes));
    FOR_EACH_STRING (file, LIST("/proc/self/exe", toolkit->library, toolkit->emulator_library,
                                toolkit->launcher_library))
        hash = hash_age(hash, file);
    return format("%016" PRIx64 "\n", hash_libraries(hash, &program->request));
}

static void add_times(Text *stamp, const List *files, size_t first) {
    for (size_t i = first; i < files->count; i++)
        TEXT_PRINT(stamp, "%s %s\n", file_time(files->items[i]), files->items[i]);
}

const char *freshness_stamp(const Program *program, const char *digest, size_t files_digested) {
    Text stamp = text_from(digest);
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

static const char *for_make(const char *path) {
    Text word = text_from("");
    for (; *path; path++) {
        if (strchr(" #$", *path)) text_add_string(&word, *path == '$' ? "$" : "\\");
        text_add(&word, path, 1);
    }
    return word.bytes;
}

const char *freshness_rule(const Program *program, const char *target) {
    List files = list_from(&program->stage.originals, 0);
    FOR_EACH_STRING (path, program->dependencies)
        if (!starts_with(path, "/usr/") && !strstr(path, "/emulator/include/") &&
            !list_has(&files, path))
            LIST_ADD(&files, path);
    Text rule = text_from(format("%s:", for_make(target)));
    FOR_EACH_STRING (path, files)
        TEXT_PRINT(&rule, " %s", for_make(path));
    if (program->request.is_toolkits) // so that a newer emulator builds it again
        TEXT_PRINT(&rule, " %s", for_make(program->toolkit.runtime_library));
    text_add_string(&rule, "\n");
    FOR_EACH_STRING (header, list_from(&files, program->stage.sources.count))
        if (program->request.phony_targets) TEXT_PRINT(&rule, "%s:\n", for_make(header));
    return rule.bytes;
}
