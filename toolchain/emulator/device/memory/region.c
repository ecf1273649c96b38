#include "region.h"

#include "events/source_line.h"

Phrase region_text(const Region *region) {
    static const char *const kinds[] = {
        [EMU_DEVICE] = "device",
        [EMU_MANAGED] = "managed",
        [EMU_PINNED] = "pinned",
        [EMU_REGISTERED] = "registered",
        [EMU_DEVICE_VARIABLE] = "__device__",
        [EMU_CONSTANT_VARIABLE] = "__constant__",
        [EMU_MANAGED_VARIABLE] = "__managed__",
        [EMU_SHARED] = "__shared__",
        [EMU_HEAP] = "kernel's own",
    };
    if (region->name)
        return phrase("%s %s (%zu bytes)", kinds[region->kind], region->name, region->bytes);
    return phrase("a %s allocation of %zu bytes", kinds[region->kind], region->bytes);
}

void region_say_origin(const Region *region) {
    if (region->made_at && source_line_of_call(region->made_at).file)
        finding_say("That memory was allocated at %s.", place_text(at_code(region->made_at)).text);
}
