// Puts a command in bubblewrap, where it has no network and sees only what it needs.
#ifndef GRADER_ISOLATION_H
#define GRADER_ISOLATION_H

#include "toolchain/support/text.h"

// Why answers are not isolated, or null if they are. confine_prepare finds that out.
extern const char *isolation_lack;

void isolation_prepare(void);

// It may read `readable`, which may be null. It may write only in `folder`, where it starts.
List isolation_wrap(const List *command, const char *folder, const char *readable);

// Without bubblewrap, this keeps the calling process from the assignment and from other students'
// work, if isolation_hides is set. Returns false if that failed.
extern bool isolation_hides;
bool isolation_hide_secrets(const char *folder, const char *readable);

// What to add to a message that bubblewrap does not work. It may be empty.
const char *isolation_remedy(void);

#endif
