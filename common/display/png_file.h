// Writes a PNG, or an animated PNG a frame at a time.
#ifndef LADDER_PNG_FILE_H
#define LADDER_PNG_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "show.h"

// After an error, the calls do nothing until png_file_close returns it.
typedef struct PngFile {
    FILE *stream;
    struct png_struct_def *png;
    int frames, frames_written;
    uint32_t sequence; // an animation numbers its chunks
    int error;         // an errno value
} PngFile;

void png_file_open(PngFile *file, const char *path, DisplayPicture shape, int frames);
void png_file_add_frame(PngFile *file, DisplayPicture picture);
int png_file_close(PngFile *file);

// The three in one, for a still picture.
int png_file_save(const char *path, DisplayPicture picture);

#endif
