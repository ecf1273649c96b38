#include "freshness.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

// FNV-1a, with the string's closing zero.
static void digest(uint64_t *hash, const char *string) {
    do
        *hash = (*hash ^ (unsigned char)*string) * 0x100000001B3;
    while (*string++);
}

static void digest_file_time(uint64_t *hash, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        digest(hash,
               format("%s %ld %ld", path, (long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

const char *freshness_stamp(const Program *program, char **arguments) {
    const Toolkit *toolkit = &program->toolkit;
    uint64_t hash = 0xCBF29CE484222325;
    digest(&hash, program->stage.all_text.bytes);
    for (; *arguments; arguments++)
        digest(&hash, *arguments);
    for (size_t i = 0; i < program->request.link_flags.count; i++)
        digest_file_time(&hash, program->request.link_flags.items[i]);
    digest(&hash, toolkit->cxx);
    if (toolkit->nvcc)
        digest(&hash, format("%d %s", toolkit->cuda_version, toolkit->gpu_code.bytes));
    digest_file_time(&hash, "/proc/self/exe");
    digest_file_time(&hash, toolkit->library);
    digest_file_time(&hash, toolkit->emulator_library);
    digest_file_time(&hash, toolkit->launcher_library);
    return format("%016" PRIx64 "\n", hash);
}

static void add_for_make(Text *rule, const char *path) {
    for (; *path; path++) {
        if (strchr(" #$", *path)) text_add_string(rule, *path == '$' ? "$" : "\\");
        text_add(rule, path, 1);
    }
}

void freshness_write_depfile(const Program *program) {
    Text rule = {0};
    add_for_make(&rule, program->request.output);
    text_add_string(&rule, ":");
    for (size_t i = 0; i < program->stage.originals.count; i++) {
        text_add_string(&rule, " ");
        add_for_make(&rule, program->stage.originals.items[i]);
    }
    text_add_string(&rule, "\n");
    write_file(program->request.depfile, rule.bytes);
}
