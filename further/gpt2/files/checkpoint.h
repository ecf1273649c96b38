// Reads a GPT-2's config.json and model.safetensors. A bad file ends the program with a message.
#ifndef GPT2_CHECKPOINT_H
#define GPT2_CHECKPOINT_H

#include "../shape.h"

typedef struct Checkpoint Checkpoint;

Checkpoint *checkpoint_open(const char *folder);
void checkpoint_close(Checkpoint *checkpoint);

Shape checkpoint_shape(const Checkpoint *checkpoint);

// Gives a tensor as floats, with a row for each output. A vector is one row.
void checkpoint_read(const Checkpoint *checkpoint, const char *name, int rows, int columns,
                     float *values);

#endif
