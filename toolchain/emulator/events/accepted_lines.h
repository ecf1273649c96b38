// The lines whose findings the program accepts, with a comment such as `// NOCHECK(race)`.
#ifndef EMU_ACCEPTED_LINES_H
#define EMU_ACCEPTED_LINES_H

#include <stdbool.h>

bool accepted_lines_exist(void);
bool accepted_lines_have(const char *place, const char *fault);

// In marking, an answer cannot accept its own mistakes.
void accepted_lines_ignore(void);

#endif
