#include "source_line.h"

#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The first object listed is the program itself.
static int note_load_address(struct dl_phdr_info *object, size_t size, void *load_address) {
    (void)size;
    *(uintptr_t *)load_address = object->dlpi_addr;
    return 1;
}

static bool is_users_line(const char *line) {
    return line[0] != '?' && !strstr(line, ":?") && !strstr(line, "/emulator/include/") &&
           !strstr(line, "toolchain/emulator/") && strncmp(line, "/usr/include/", 13) != 0;
}

// addr2line lists the functions inlined at an address, innermost first.
static bool read_users_line(FILE *answer, char *place, size_t capacity) {
    char line[PATH_MAX + 64];
    while (fgets(line, sizeof line, answer)) {
        line[strcspn(line, "\n")] = '\0';
        char *remark = strstr(line, " (discriminator");
        if (remark) *remark = '\0';
        if (!is_users_line(line)) continue;
        const char *start = line;
        while (strncmp(start, "./", 2) == 0)
            start += 2;
        return snprintf(place, capacity, "%s", start) > 0;
    }
    return false;
}

bool source_line_of(const void *code, char *place, size_t capacity) {
    char program[PATH_MAX] = "", address[32];
    uintptr_t load_address = 0;
    int ends[2];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) return false;
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    dl_iterate_phdr(note_load_address, &load_address);
    snprintf(address, sizeof address, "%#zx", (size_t)((uintptr_t)code - load_address));

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *arguments[] = {"addr2line", "--inlines", "--exe", program, address, NULL};
    pid_t child;
    const bool started =
        posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    FILE *answer = fdopen(ends[0], "r");
    const bool found = answer && read_users_line(answer, place, capacity);
    if (answer) fclose(answer);
    if (started) waitpid(child, NULL, 0);
    return found;
}
