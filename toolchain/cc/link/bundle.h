// Reads and writes what -c makes: an ordinary object file, with the objects of all its passes in
// one more section.
#ifndef CC_BUNDLE_H
#define CC_BUNDLE_H

#include "toolchain/cc/source/program.h"

// `ordinary` is the object that other linkers will see.
void bundle_write(const Unit *unit, const char *ordinary, const char *output);

// Adds the units of an object or an archive. One from another compiler becomes a plain unit.
void bundle_read(Program *program, const char *path);

// Whether the file is such an object, or an archive that holds one.
bool bundle_is_in(const char *path);

// Turns each -l that names such an archive into an input.
void bundle_find_libraries(Request *request);

#endif
