#include "installation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "process.h"

static const char STAND_IN[] = "/lib/cuda-ladder/toolkit";

// A wheel holds no links, so there the stand-in toolkit's nvcc is a copy of ladder-cc.
const char *own_prefix(void) {
    const char *program = full_path("/proc/self/exe");
    if (!program) fail(failure_status, "cannot find its own files without /proc");
    const char *top = directory_of(directory_of(program));
    return format("%.*s", (int)(strlen(top) - (ends_with(top, STAND_IN) ? strlen(STAND_IN) : 0)),
                  top);
}

const char *stand_in_folder(void) {
    return format("%s%s", own_prefix(), STAND_IN);
}

static bool is_ourselves(const char *program) {
    const char *path = full_path(find_program(program));
    return path && (ends_with(path, "/ladder-cc") || strstr(path, STAND_IN));
}

// A choice that the user made must exist. Otherwise the first of the usual places will do.
static const char *find_compiler(const char *chosen, const char *variable,
                                 const char *const *usual) {
    if (!chosen) chosen = getenv(variable);
    if (chosen && equal(chosen, "none")) return NULL;
    if (chosen && *chosen) {
        if (!find_program(chosen)) fail(EXIT_USAGE, "the compiler %s does not exist", chosen);
        return is_ourselves(chosen) ? NULL : chosen;
    }
    while (*usual && (!find_program(*usual) || is_ourselves(*usual)))
        usual++;
    return *usual ? find_program(*usual) : NULL;
}

const char *find_cxx(const char *chosen) {
    return find_compiler(chosen, "CXX", (const char *const[]){LADDER_CXX, "g++", "clang++", NULL});
}

const char *find_nvcc(const char *chosen) {
    return find_compiler(
        chosen, "CUDACXX",
        (const char *const[]){LADDER_NVCC, "nvcc", "/usr/local/cuda/bin/nvcc", NULL});
}

const char *answer_of(const char *program, const char *option) {
    const List command = LIST(program, option);
    return process_output(&command, STDOUT_FILENO) ?: "";
}

int cuda_version_of(const char *nvcc) {
    const char *release = strstr(answer_of(nvcc, "--version"), "release ");
    if (!release) return 0;
    char *dot;
    const long major = strtol(release + strlen("release "), &dot, 10);
    return (int)(1000 * major + (*dot == '.' ? 10 * strtol(dot + 1, NULL, 10) : 0));
}

bool can_link_with(const char *compiler, const char *library) {
    return *answer_of(compiler, format("-print-file-name=%s", library)) == '/';
}

// A toolkit's copy is newer than the distribution's. nvcc's own gives both builds one version.
const char *cccl_folder(const char *nvcc, const char *header) {
    const char *path = nvcc ? find_program(nvcc) : NULL,
               *root = path ? directory_of(directory_of(path)) : "/nowhere";
    const char *const folders[] = {format("%s/include/cccl", root),
                                   format("%s/include", root),
                                   format("%s/targets/x86_64-linux/include/cccl", root),
                                   format("%s/targets/x86_64-linux/include", root),
                                   "/usr/local/cuda/include/cccl",
                                   "/usr/local/cuda/include"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (access(format("%s/%s", folders[i], header), R_OK) == 0) return folders[i];
    return "/usr/include";
}
