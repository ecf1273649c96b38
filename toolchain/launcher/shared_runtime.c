// Starts the emulator when it is loaded as libladder_runtime.so, where no launcher runs first.
#include <link.h>
#include <string.h>

#include "common/base/console.h"
#include "settings.h"

// Such a program's calls would go to NVIDIA's runtime, and its launches to the emulator.
static bool is_linked_with_nvidias_runtime(void) {
    const ElfW(Dyn) *const entries = _r_debug.r_map->l_ld, *entry;
    const char *names = NULL;
    for (entry = entries; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB) names = (const char *)entry->d_un.d_ptr;
    for (entry = entries; names && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED && strstr(names + entry->d_un.d_val, "libcudart.so."))
            return true;
    return false;
}

__attribute__((constructor)) static void start(int argc, char **argv) {
    (void)argc;
    if (is_linked_with_nvidias_runtime())
        console_fail(2,
                     "this program is linked with both the emulator and NVIDIA's libcudart. Have "
                     "the linker look in the stand-in toolkit's lib64 first: for CMake, put it in "
                     "CMAKE_LIBRARY_PATH, and configure a new folder.");
    static Choice choice;
    choice = choice_make((AvailableBuilds){.has = {[BUILD_CPU] = true, [BUILD_SANITIZE] = true}},
                         (Wish){0});
    if (choice.refusal) console_fail(choice.refusal, "%s", choice.message);
    const EmuSettings settings = settings_for(&(Start){&choice, false, "", argv});
    emu_configure(&settings);
}
