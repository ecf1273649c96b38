// Joins the sealed builds under one `main`, which chooses among them when the program starts.
#ifndef CC_LINK_H
#define CC_LINK_H

#include "compile.h"

bool link_program(const Program *program, const bool built[BUILD_KINDS]);

#endif
