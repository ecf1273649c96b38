#include "source_line.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include "support/modules.h"

enum { BATCH = 512, MAX_INLINED = 4 };

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// A return address, to its lines: the innermost, and then those that it is inlined in.
static Map known;

static bool is_users_line(const char *line) {
    static const char *const others[] = {":?",
                                         "/emulator/include/",
                                         "toolchain/emulator/",
                                         "common/ptx/",
                                         "/cuda-ladder/toolkit/",
                                         "/include/c++/",
                                         "/include/cccl/",
                                         "/include/cub/",
                                         "/include/cuda/",
                                         "/include/thrust/",
                                         "/include/nv/",
                                         "/include/ATen/",
                                         "/include/c10/",
                                         "/include/torch/",
                                         "/include/pybind11/"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strstr(line, others[i])) return false;
    return line[0] != '?' && strncmp(line, "/usr/include/", 13) != 0;
}

static void read_site(char *line, EmuSite *site) {
    char *remark = strstr(line, " (discriminator");
    if (remark) *remark = '\0';
    char *colon = strrchr(line, ':');
    for (int i = 1; i < MAX_INLINED && site->file; i++)
        site++;
    if (site->file || !colon || !is_users_line(line) || atoi(colon + 1) == 0) return;
    *colon = '\0';
    while (strncmp(line, "./", 2) == 0)
        line += 2;
    *site = (EmuSite){strdup(line), atoi(colon + 1)};
}

// addr2line repeats each address, and then lists the functions inlined there, innermost first.
static void read_answers(FILE *answers, EmuSite **sites, size_t count) {
    char line[PATH_MAX + 64];
    for (size_t read = 0; fgets(line, sizeof line, answers);) {
        if (strncmp(line, "0x", 2) == 0 && !strchr(line, ':'))
            read++;
        else if (read >= 1 && read <= count)
            read_site(line, sites[read - 1]);
    }
}

static Phrase own_program(void) {
    Phrase path = {""};
    const bool named = readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0;
    return named && access(path.text, R_OK) == 0 ? path : phrase("/proc/%d/exe", getpid());
}

static void ask(const Module *module, char (*addresses)[24], EmuSite **sites, size_t count) {
    Phrase program = module->path ? phrase("%s", module->path) : own_program();
    char *arguments[5 + BATCH + 1] = {"addr2line", "--addresses", "--inlines", "--exe",
                                      program.text};
    for (size_t i = 0; i < count; i++)
        arguments[5 + i] = addresses[i];
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    const bool started =
        posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    FILE *answers = fdopen(ends[0], "r");
    if (answers) read_answers(answers, sites, count);
    if (answers) fclose(answers);
    if (started) waitpid(child, NULL, 0);
}

// Looks up those of the addresses that are in this module, and not yet known.
static void prepare_in(const Module *module, const void *const *return_addresses, size_t count) {
    static char addresses[BATCH][24];
    static EmuSite *sites[BATCH];
    for (size_t i = 0, waiting = 0; i < count; i++) {
        const uintptr_t code = (uintptr_t)return_addresses[i];
        void **slot =
            code && module_at(return_addresses[i]) == module ? map_slot(&known, code) : NULL;
        if (slot && !*slot) {
            *slot = sites[waiting] = zeroed(MAX_INLINED, sizeof(EmuSite));
            if (module)
                snprintf(addresses[waiting++], sizeof *addresses, "%#zx",
                         (size_t)(code - 1 - module->load_address));
        }
        if (waiting == BATCH || (waiting > 0 && i + 1 == count)) {
            ask(module, addresses, sites, waiting);
            waiting = 0;
        }
    }
}

void source_lines_prepare(const void *const *return_addresses, size_t count) {
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++)
        if (return_addresses[i] && !*map_slot(&known, (uintptr_t)return_addresses[i]))
            prepare_in(module_at(return_addresses[i]), return_addresses + i, count - i);
    pthread_mutex_unlock(&lock);
}

EmuSite source_line_of_call(const void *return_address) {
    if (!return_address) return (EmuSite){0};
    pthread_mutex_lock(&lock);
    source_lines_prepare(&return_address, 1);
    const EmuSite site = *(EmuSite *)*map_slot(&known, (uintptr_t)return_address);
    pthread_mutex_unlock(&lock);
    return site;
}

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *data) {
    Backtrace *backtrace = data;
    int interrupted = 0; // then the address is of an instruction, not just past one
    const uintptr_t code = _Unwind_GetIPInfo(context, &interrupted);
    backtrace->calls[backtrace->count++] = (const void *)(code + (interrupted != 0));
    return backtrace->count < COUNT_OF(backtrace->calls) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

Backtrace backtrace_here(void) {
    Backtrace backtrace = {0};
    _Unwind_Backtrace(note_frame, &backtrace);
    return backtrace;
}

size_t source_lines_of_backtrace(const Backtrace *backtrace, EmuSite *lines, size_t capacity) {
    size_t count = 0;
    pthread_mutex_lock(&lock);
    source_lines_prepare(backtrace->calls, backtrace->count);
    for (size_t i = 0; i < backtrace->count && backtrace->calls[i]; i++) {
        const EmuSite *sites = *map_slot(&known, (uintptr_t)backtrace->calls[i]);
        for (int j = 0; j < MAX_INLINED && sites[j].file && count < capacity; j++)
            lines[count++] = sites[j];
    }
    pthread_mutex_unlock(&lock);
    return count;
}

const void *source_line_nearest_call(void) {
    const Backtrace backtrace = backtrace_here();
    source_lines_prepare(backtrace.calls, backtrace.count);
    for (size_t i = 0; i < backtrace.count; i++)
        if (source_line_of_call(backtrace.calls[i]).file) return backtrace.calls[i];
    return NULL;
}
