// How a run on the emulator is checked and measured. The launcher sets this before `main`.
#ifndef EMU_SETTINGS_H
#define EMU_SETTINGS_H

#include <stdbool.h>

typedef enum EmuChecks {
    EMU_NO_CHECKS,
    EMU_SOME_CHECKS, // as many as a small budget allows; most findings are warnings
    EMU_ALL_CHECKS,
} EmuChecks;

typedef struct EmuSettings {
    EmuChecks checks;
    bool is_example;       // which stops at its first finding, and explains its own times
    const char *profile;   // null for none, "1" for standard error, or a file's name
    const char *registers; // from nvcc: a line of "symbol count" for each kernel
    char **arguments;      // the command line
    const char *card;      // null, or the card whose estimated times events are to give
    bool runs_only_sample; // of each large launch, whose results are then not valid
    const char *draw;      // null for none, "1" for the program's own name, or a file's
    const char *devices;   // how many, as the user gave it. Null for one
} EmuSettings;

void emu_configure(const EmuSettings *settings);

// Reports what is left undone. Returns whether an error that was never read has been explained.
bool emu_program_ends(void);

// Until the next call, launches belong to this step of an example, unless it is null.
void emu_step_starts(const char *name);

// Has the drawing open at a wrong result: one that the host has copied from the device, or null.
void emu_draw_wrong_result(const void *element, const char *text);

// Called before and after a step, this makes its estimate take in its copies.
void emu_profile_with_copies(bool is_starting);

#endif
