#include "usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "toolchain/support/process.h"

enum { MAX_PROCESSES = 1 << 15, OPEN_FOLDERS = 16 };

// The fields of /proc/PID/stat, counted from the one after the program's name.
enum { PARENT_FIELD = 2, RESIDENT_FIELD = 22 };

typedef struct Process {
    pid_t id, parent;
    size_t pages;
    bool is_ours;
} Process;

static Process processes[MAX_PROCESSES];
static size_t process_count;

static long field(const char *after_name, int number) {
    for (; after_name && number > 0; number--)
        after_name = strchr(after_name + 1, ' ');
    return after_name ? strtol(after_name, NULL, 10) : 0;
}

static void add_process(pid_t id) {
    char path[64], line[1024] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", id);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    const char *after_name = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(file);
    if (after_name)
        processes[process_count++] = (Process){id, (pid_t)field(after_name, PARENT_FIELD),
                                               (size_t)field(after_name, RESIDENT_FIELD), false};
}

static void mark_children_of(pid_t parent) {
    for (Process *process = processes; process < processes + process_count; process++) {
        if (process->parent != parent || process->is_ours) continue;
        process->is_ours = true;
        mark_children_of(process->id);
    }
}

Usage usage_of_descendants(void) {
    process_count = 0;
    DIR *all = opendir("/proc");
    for (const struct dirent *entry;
         all && process_count < MAX_PROCESSES && (entry = readdir(all));)
        if (atoi(entry->d_name) > 0) add_process(atoi(entry->d_name));
    if (all) closedir(all);
    mark_children_of(getpid());

    Usage usage = {0};
    for (const Process *process = processes; process < processes + process_count; process++) {
        usage.count += process->is_ours;
        usage.bytes += process->is_ours * process->pages * (size_t)getpagesize();
    }
    return usage;
}

void kill_descendants(void) {
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (ended > 0 || usage_of_descendants().count == 0) continue;
        for (const Process *process = processes; process < processes + process_count; process++)
            if (process->is_ours) kill(process->id, SIGKILL);
        usleep(1000);
    }
}

static Usage folder_usage;

// A folder that has been closed to us would hide what is in it.
static int add_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)walk;
    if (type == FTW_DNR || (type == FTW_D && (status->st_mode & S_IRWXU) != S_IRWXU))
        chmod(path, S_IRWXU);
    folder_usage.count++;
    folder_usage.bytes += type == FTW_F ? (size_t)status->st_size : 0;
    return 0;
}

Usage usage_of_folder(const char *path) {
    folder_usage = (Usage){0};
    nftw(path, add_entry, OPEN_FOLDERS, FTW_PHYS);
    return folder_usage;
}

void remove_folder(const char *path) {
    usage_of_folder(path); // which opens the folders that an answer has closed
    remove_tree(path);
}
