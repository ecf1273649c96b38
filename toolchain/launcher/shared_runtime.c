// Starts the emulator when it is loaded as libladder_runtime.so, where no launcher runs first.
#include "common/base/console.h"
#include "settings.h"

__attribute__((constructor)) static void start(int argc, char **argv) {
    (void)argc;
    static Choice choice;
    choice = choice_make((AvailableBuilds){.has = {[BUILD_CPU] = true, [BUILD_SANITIZE] = true}},
                         (Wish){0});
    if (choice.refusal) console_fail(choice.refusal, "%s", choice.message);
    const EmuSettings settings = settings_for(&(Start){&choice, false, "", argv});
    emu_configure(&settings);
}
