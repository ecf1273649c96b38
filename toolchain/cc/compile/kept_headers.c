#include "kept_headers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "toolchain/support/course.h"
#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/process.h"

// Each file takes some hundreds of megabytes.
enum { LEAST_BYTES = 3 << 20, MOST_KEPT = 6 };

static const char MAP_FLAG[] = "-fdebug-prefix-map=";

// Finds the last line marker that comes back to the source before its own code starts. A marker
// ends with the flag 1 if it enters a header, and 2 if it leaves one. A header that holds a kernel
// names the unit, and so changes with every edit.
static const char *end_of_headers(const char *text, const char *unit) {
    const char *last = text, *limit = strstr(text, unit) ?: text + strlen(text);
    int depth = 0;
    for (const char *line = text, *end; (end = memchr(line, '\n', (size_t)(limit - line)));
         line = end + 1) {
        const char *quote =
            starts_with(line, "# ") ? memrchr(line, '"', (size_t)(end - line)) : NULL;
        if (quote && starts_with(quote, "\" 1")) depth++;
        if (quote && starts_with(quote, "\" 2") && --depth == 0) last = line;
        if (depth == 0 && !strchr("#\n", line[strspn(line, " ")])) break;
    }
    return last;
}

// The workspace has a new name in each run, so its links give way to the folders that they are for.
static Text without_workspace(const Stage *stage, const char *at, const char *end) {
    const char *workspace = workspace_file("");
    Text text = {0};
    for (const char *path; (path = memmem(at, (size_t)(end - at), workspace, strlen(workspace)));) {
        text_add(&text, at, (size_t)(path - at));
        at = path + strlen(workspace);
        FOR_EACH_STRING (debug_flag, stage->debug_flags) {
            const char *link = debug_flag + strlen(MAP_FLAG), *folder = strchr(link, '=') + 1;
            const size_t length = (size_t)(folder - 1 - link);
            if (strncmp(path, link, length) != 0 || path[length] != '/' || !is_shell_safe(folder))
                continue;
            text_add_string(&text, folder);
            at = path + length;
        }
    }
    text_add(&text, at, (size_t)(end - at));
    return text;
}

static time_t last_use(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

static void remove_least_used(const char *folder) {
    const List names = files_in(folder);
    FOR_EACH_STRING (name, names) {
        const char *path = format("%s/%s", folder, name);
        size_t newer = 0;
        FOR_EACH_STRING (other, names)
            newer += last_use(format("%s/%s", folder, other)) > last_use(path);
        if (newer >= MOST_KEPT) remove(path);
    }
}

// The headers may not compile by themselves, or the disk may be full. Then they are not kept.
static bool precompile(List command, const char *headers, const char *kept) {
    const char *source = workspace_file(format("headers%d.ii", getpid())),
               *draft = format("%s.%d", kept, getpid());
    write_file(source, headers);
    LIST_ADD(&command, "-w", "-fpreprocessed", "-x", "c++-header", source, "-o", draft);
    const bool is_made = process_output(&command, STDERR_FILENO) && rename(draft, kept) == 0;
    remove(draft);
    remove_least_used(directory_of(kept));
    return is_made;
}

const char *with_kept_headers(const Program *program, const List *command, const char *text,
                              const char *unit) {
    if (!program->request.is_toolkits || program->toolkit.clang_version) return text;
    const char *marker = end_of_headers(text, unit), *rest = strchrnul(marker, '\n');
    const char *folder = marker - text < LEAST_BYTES ? NULL : cache_folder_if_possible("headers");
    if (!folder || !is_shell_safe(folder)) return text;

    const Text headers = without_workspace(&program->stage, text, marker);
    uint64_t hash = hash_age(hash_string(1, headers.bytes), program->toolkit.cxx);
    List flags = {0};
    FOR_EACH_STRING (word, *command) {
        if (starts_with(word, MAP_FLAG)) continue;
        LIST_ADD(&flags, word);
        hash = hash_string(hash, word);
    }
    const char *kept = format("%s/%016" PRIx64 ".gch", folder, hash);
    if (utime(kept, NULL) != 0 && !precompile(flags, headers.bytes, kept)) return text;
    return format("#pragma GCC pch_preprocess \"%s\"\n%.*s%s", kept,
                  (int)(rest - marker - strlen(" 2")), marker, rest);
}
