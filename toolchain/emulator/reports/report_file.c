#include "report_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "events/finding.h"

bool name_ends_with(const char *name, const char *ending) {
    return strlen(name) >= strlen(ending) &&
           strcasecmp(name + strlen(name) - strlen(ending), ending) == 0;
}

// A draft beside the file, or the file itself if it is a device or a pipe.
static FILE *open_draft(const char *path, char **draft) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    *draft = NULL;
    if (exists && !S_ISREG(status.st_mode)) return fopen(path, "w");
    if ((exists && access(path, W_OK) != 0) || asprintf(draft, "%s.%d.draft", path, getpid()) < 0)
        return NULL;
    return fopen(*draft, "wx");
}

ReportFile report_file_prepare(const char *option, const char *name) {
    char *folder = getcwd(NULL, 0), *path = realpath(name, NULL), *draft;
    if (!path && asprintf(&path, "%s/%s", *name == '/' || !folder ? "" : folder, name) < 0)
        give_up("out of memory");
    FILE *file = open_draft(path, &draft);
    if (!file) refuse_usage("%s: cannot write %s: %s", option, name, strerror(errno));
    fclose(file);
    if (draft) remove(draft);
    free(draft);
    free(folder);
    return (ReportFile){name, path};
}

bool report_file_save(const ReportFile *file, const char *what, const char *bytes, size_t length) {
    char *draft;
    FILE *stream = open_draft(file->path, &draft);
    const bool whole = stream && fwrite(bytes, 1, length, stream) == length,
               saved = stream && fclose(stream) == 0 && whole &&
                       (!draft || rename(draft, file->path) == 0);
    if (saved) {
        tell("%s is in %s", what, file->name);
    } else {
        tell("cannot write %s: %s", file->name, strerror(errno));
        finding_fail_run();
    }
    if (draft) remove(draft);
    free(draft);
    return saved;
}
