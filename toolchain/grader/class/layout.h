// Tells from the name of an export's file or folder whose it is. These are the layouts:
//
//   Canvas            NAME_[LATE_]USERID_FILEID_sum.cu, and NAME_[LATE_]USERID_text.html
//   Moodle            NAME_ID_assignsubmission_file[_]/sum.cu, or the same with _ for the /.
//                     For a team, the name and the id are the team's
//   GitHub Classroom  TASK-submissions/TASK-USERNAME/sum.cu
//   any other         NAME/sum.cu, NAME.zip, or NAME.cu
#ifndef GRADER_LAYOUT_H
#define GRADER_LAYOUT_H

#include "toolchain/support/text.h"

typedef struct Layout {
    bool is_canvas, is_moodle;
    const char *repository_start; // "TASK-", or null
} Layout;

// The paths are from `folder`, which is the export's top. Those of folders end in /.
Layout layout_of(const List *paths, const char *folder);

typedef struct Owner {
    const char *name; // null if the file is no student's
    const char *id;
    const char *own_name; // what the student called the file
    bool is_late;
    long long upload; // Canvas numbers its files in the order in which they came
} Owner;

Owner layout_owner(const Layout *layout, const char *path);

#endif
