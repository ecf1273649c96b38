#include "report_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/whole_file.h"
#include "events/finding.h"

bool name_ends_with(const char *name, const char *ending) {
    return strlen(name) >= strlen(ending) &&
           strcasecmp(name + strlen(name) - strlen(ending), ending) == 0;
}

ReportFile report_file_prepare(const char *option, const char *name) {
    const int error = whole_file_check(name);
    if (error) refuse_usage("%s: cannot write %s: %s", option, name, strerror(error));
    char *folder = getcwd(NULL, 0), *path;
    if (asprintf(&path, "%s/%s", *name == '/' || !folder ? "" : folder, name) < 0)
        give_up("out of memory");
    free(folder);
    return (ReportFile){name, path};
}

bool report_file_save(const ReportFile *file, const char *what, const char *bytes, size_t length) {
    const int error = whole_file_save(file->path, bytes, length);
    if (error) {
        tell("cannot write %s: %s", file->name, strerror(error));
        finding_fail_run();
    } else {
        tell("%s is in %s", what, file->name);
    }
    return !error;
}
