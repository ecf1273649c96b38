// The folder that a run saves in. Each file is written whole or not at all. If one cannot be, the
// program ends with a message, and the older file stays.
#ifndef TRAIN_SAVING_H
#define TRAIN_SAVING_H

#include <stdbool.h>
#include <stddef.h>

#include "../../gpt2/files/tokenizer.h"
#include "../../gpt2/shape.h"

// All that a run needs to go on. The other files are made from the same state.
#define STATE_FILE "training.safetensors"

// Makes the folder, and keeps other runs out of it. It refuses one that holds a model from
// elsewhere. Returns whether a run has saved its state there.
bool claim_folder(const char *folder);

// A vector has no rows.
typedef struct SavedTensor {
    const char *name;
    int rows, columns;
    const float *values;
} SavedTensor;

// `notes` are names and their texts in turn, and end with a null.
void save_tensors(const char *folder, const char *name, const SavedTensor *tensors, size_t count,
                  const char *const *notes);

void save_config_and_tokenizer(const char *folder, Shape shape, const Tokenizer *tokenizer);

void save_plot(const char *folder, const float *losses, int steps);

#endif
