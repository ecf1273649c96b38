// Where the profile goes: to standard error, or to a file that is written whole or not at all.
#ifndef EMU_REPORT_H
#define EMU_REPORT_H

#include <stdbool.h>

// Before the program runs. Refuses a file that cannot be written.
void profile_prepare_report(void);

// Returns false if the file could not be written.
bool profile_report(void);

#endif
