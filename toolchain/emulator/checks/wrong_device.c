// Reports a kernel or a library's call that touches the memory of a device which is not its peer.
#include "device/memory/region.h"
#include "runtime/call.h"
#include "runtime/operation.h"
#include "runtime/peers.h"

static void check(const Region *region, const char *subject, const char *verb, Place place) {
    const int device = current_device();
    if (region->kind != EMU_DEVICE || device_reaches(device, region->device)) return;
    finding_begin(FATAL, "pointer used on the wrong device", place);
    finding_say("%s runs on device %d, and %s %s on device %d.", subject, device, verb,
                region_text(region).text, region->device);
    region_say_origin(region);
    finding_end_fatal(
        phrase("Call cudaSetDevice(%d) first, or copy the data with cudaMemcpyPeer. Or, while "
               "device %d is current, allow it with cudaDeviceEnablePeerAccess(%d, 0).",
               region->device, device, region->device)
            .text);
}

static void check_access(const MemoryAccess *access) {
    if (access->region)
        check(access->region, "It", access_verb(access->kind), at_code(access->code));
}

// A copy has no names for its operands, and may go between any two devices.
static void check_operand(Region *region, const Operand *operand) {
    if (operand->name) check(region, call_name(), "is given", call_place());
}

static bool is_wanted(void) {
    return is_observed() && device_count() > 1;
}

LISTENER(.is_wanted = is_wanted, .access = check_access, .operand_used = check_operand);
