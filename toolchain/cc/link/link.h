// Joins the localised builds under one `main`, which chooses among them when the program starts.
#ifndef CC_LINK_H
#define CC_LINK_H

#include "toolchain/cc/source/program.h"

// Writes `output`, or exits with the reason.
void link_program(Program *program, const char *output);

#endif
