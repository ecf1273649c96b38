// Measures the memory and files that an answer's processes use, and kills those processes.
#ifndef GRADER_USAGE_H
#define GRADER_USAGE_H

#include <stddef.h>

typedef struct Usage {
    size_t count, bytes;
} Usage;

// Orphans count too, provided that this process is a subreaper.
Usage usage_of_descendants(void);
void kill_descendants(void);

Usage usage_of_folder(const char *path);
void remove_folder(const char *path);

#endif
