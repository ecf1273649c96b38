#include "process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

bool process_verbose;

static const char *workspace;
static pid_t owner;
static volatile sig_atomic_t stop_signal;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *folder) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void workspace_close(void) {
    if (getpid() != owner) return;
    setenv("TMPDIR", directory_of(workspace), 1);
    while (wait(NULL) > 0 || errno == EINTR) {
    }
    remove_tree(workspace);
}

static void note_signal(int number) {
    stop_signal = number;
}

void workspace_open(void) {
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/' || !is_shell_safe(parent)) parent = "/tmp";
    workspace = mkdtemp(format("%s/ladder-cc-XXXXXX", parent));
    if (!workspace) fail(EXIT_NOT_BUILT, "cannot make a folder in %s: %s", parent, strerror(errno));
    owner = getpid();
    atexit(workspace_close);
    workspace_check_room();
    setenv("TMPDIR", workspace, 1);
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
}

void fail_for_room(const char *path) {
    if (starts_with(path, workspace))
        fail(EXIT_NOT_BUILT, "no space is left in %s. Free some, or set TMPDIR to another folder.",
             directory_of(workspace));
    fail(EXIT_NOT_BUILT, "no space is left in %s. Free some.", path);
}

void check_room(const char *folder, size_t megabytes) {
    struct statvfs disk;
    if (statvfs(folder, &disk) == 0 && disk.f_blocks &&
        disk.f_bavail * disk.f_frsize < megabytes << 20)
        fail_for_room(folder);
}

void workspace_check_room(void) {
    check_room(workspace, 2);
}

const char *workspace_file(const char *name) {
    return format("%s/%s", workspace, name);
}

bool is_shell_safe(const char *word) {
    while (isalnum((unsigned char)*word) || (*word && strchr("_-+=./:", *word)))
        word++;
    return *word == '\0';
}

const char *shell_word(const char *word) {
    if (*word && is_shell_safe(word)) return word;
    bool is_ascii = true;
    for (const char *at = word; *at; at++)
        is_ascii &= *at >= ' ' && *at <= '~' && *at != '\'';
    if (is_ascii) return format("'%s'", word);
    Text quoted = {0};
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        text_add_string(&quoted, *at >= ' ' && *at <= '~' && !strchr("'\\", *at)
                                     ? format("%c", *at)
                                     : format("\\x%02x", *at));
    return format("$'%s'", quoted.bytes);
}

const char *find_program(const char *name) {
    if (strchr(name, '/')) return access(name, X_OK) == 0 ? name : NULL;
    FOR_EACH_STRING (folder, split(getenv("PATH") ?: "", ":")) {
        const char *program = format("%s/%s", folder, name);
        if (*name && access(program, X_OK) == 0) return program;
    }
    return NULL;
}

static int status_of(pid_t child) {
    int status = 0;
    if (waitpid(child, &status, 0) < 0) return EXIT_FAILURE;
    if (stop_signal) exit(128 + stop_signal);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool process_succeeded(pid_t child) {
    return status_of(child) == 0;
}

static int run_with(const List *command, const posix_spawn_file_actions_t *actions) {
    for (size_t i = 0; process_verbose && i < command->count; i++)
        dprintf(STDERR_FILENO, "%s%c", command->items[i], i + 1 < command->count ? ' ' : '\n');
    pid_t child;
    const int error = posix_spawnp(&child, command->items[0], actions, NULL,
                                   (char *const *)command->items, environ);
    if (error) fail(failure_status, "cannot run %s: %s", command->items[0], strerror(error));
    return status_of(child);
}

bool process_run(const List *command) {
    return run_with(command, NULL) == 0;
}

Captured process_capture(const List *command, int descriptor) {
    const int file = memfd_create("output", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, file, descriptor);
    const int status = run_with(command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    const Captured captured = {status, contents_of(format("/proc/self/fd/%d", file))};
    close(file);
    return captured;
}

const char *process_output(const List *command, int descriptor) {
    const Captured captured = process_capture(command, descriptor);
    return captured.status == 0 ? captured.text : NULL;
}

void process_become(const char *program, const List *arguments) {
    List command = LIST(program);
    list_add_list(&command, arguments);
    workspace_close();
    execvp(program, (char *const *)command.items);
    fail(failure_status, "cannot run %s: %s", program, strerror(errno));
}

pid_t process_fork(const char *log) {
    const pid_t child = fork();
    if (child < 0) fail(EXIT_NOT_BUILT, "cannot start a process: %s", strerror(errno));
    if (child > 0) return child;
    const int file = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0) fail(EXIT_NOT_BUILT, "cannot write %s: %s", log, strerror(errno));
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    return 0;
}

const char *first_error_in(const char *messages) {
    const List lines = split(messages, "\n");
    FOR_EACH_STRING (sign,
                     LIST("undefined reference", "multiple definition", "error", "ladder-cc: "))
        FOR_EACH_STRING (line, lines)
            if (strstr(line, sign)) return equal(sign, "error") ? line : strstr(line, sign);
    return lines.count ? lines.items[0] : "the compiler gave no reason";
}
