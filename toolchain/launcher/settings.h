// Turns the choice of where to run into the emulator's settings.
#ifndef LADDER_LAUNCHER_SETTINGS_H
#define LADDER_LAUNCHER_SETTINGS_H

#include <emu/settings.h>

#include "launcher.h"

// An example checks itself, so it gets the emulator's checks only if it asks.
static inline EmuSettings settings_for(const Start *start) {
    const Choice *choice = start->choice;
    // An example has no timers of its own, so it shows a card's times in the profile.
    const char *profile = choice->profile ?: choice->card && start->is_example ? "1" : NULL;
    const bool checks_some = choice->profile || choice->card || choice->draw ||
                             (choice->may_check && !start->is_example);
    return (EmuSettings){choice->build == BUILD_SANITIZE ? EMU_ALL_CHECKS
                         : checks_some                   ? EMU_SOME_CHECKS
                                                         : EMU_NO_CHECKS,
                         start->is_example,
                         profile,
                         start->registers,
                         start->arguments,
                         choice->card,
                         choice->runs_only_sample,
                         choice->draw,
                         choice->devices};
}

#endif
