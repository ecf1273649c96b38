// The file that a profile or a drawing goes to when the program ends, whole or not at all.
#ifndef EMU_REPORT_FILE_H
#define EMU_REPORT_FILE_H

#include "support/base.h"

typedef struct ReportFile {
    const char *name;
    char *path; // in full, since the program may change its folder
} ReportFile;

bool name_ends_with(const char *name, const char *ending); // in any letter case

// Refuses a file that cannot be written, before the program runs.
ReportFile report_file_prepare(const char *option, const char *name);

// Says where `what` is. If it cannot be saved, it says why, and the run fails.
bool report_file_save(const ReportFile *file, const char *what, const char *bytes, size_t length);

#endif
