// Reads an archive's entries in turn, with libarchive. Nothing is ever written to the disk.
#ifndef GRADER_UNPACKER_H
#define GRADER_UNPACKER_H

#include <sys/types.h>

#include "toolchain/support/text.h"

typedef struct Unpacker {
    struct archive *archive;
    const char *error; // once this is set, there are no more entries
    const char *name;  // of the entry. A folder's ends in /
    bool is_plain;     // a file, and not a link or a device
} Unpacker;

bool is_archive(const char *name);

// Both exit with a message if libarchive was not there when this was built.
Unpacker unpacker_open(const char *path);
Unpacker unpacker_open_bytes(const char *bytes, size_t size);
void unpacker_close(Unpacker *unpacker);

bool unpacker_next(Unpacker *unpacker);

// More of the entry. Returns 0 at its end, and after an error.
size_t unpacker_read(Unpacker *unpacker, char *buffer, size_t room);

// Whether unpacking an entry of this name would write outside the folder.
bool leaves_its_folder(const char *name);

#endif
