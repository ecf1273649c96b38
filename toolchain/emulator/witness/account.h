// Sends the entries of emu/witness.h to the grader.
#ifndef EMU_ACCOUNT_H
#define EMU_ACCOUNT_H

#include <emu/witness.h>

#include "base.h"

extern bool account_is_watching;

// Does nothing unless a grader started the program, and then neither do the rest.
void account_open(void);
bool account_is_open(void);
void account_add(EmuEntryKind kind, const void *data, size_t bytes);
void account_add_error(const char *text);

#endif
