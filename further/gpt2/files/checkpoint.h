// Reads a GPT-2's config.json and model.safetensors. A bad file ends the program with a message.
#ifndef GPT2_CHECKPOINT_H
#define GPT2_CHECKPOINT_H

#include "../shape.h"

typedef struct Checkpoint Checkpoint;

Checkpoint *checkpoint_open(const char *folder);

// Any safetensors file. It has no shape.
Checkpoint *checkpoint_open_file(const char *folder, const char *name);

void checkpoint_close(Checkpoint *checkpoint);

Shape checkpoint_shape(const Checkpoint *checkpoint);

// Gives a tensor as floats, in the file's order. A vector has no rows.
void checkpoint_read(const Checkpoint *checkpoint, const char *name, int rows, int columns,
                     float *values);

// What the header's metadata has under this name, or "".
const char *checkpoint_note(const Checkpoint *checkpoint, const char *name);

#endif
