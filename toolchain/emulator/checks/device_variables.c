// Reports a __device__ or __constant__ variable whose address the host passes to a copy or a
// launch. With a GPU, that address is of a separate copy on the host.
#include "device/memory/arena.h"
#include "device/memory/region_table.h"
#include "device/threads/grid.h"
#include "runtime/call.h"
#include "runtime/copies.h"

static void check_side(const CopyRequest *request, Side side) {
    const Region *variable = regions_containing(side.start);
    if (!copy_names_bare_variable(request, variable) ||
        !finding_begin(WARNING, "device variable used on the host", call_place()))
        return;
    finding_say("%s is given %s. With a GPU it would get a separate copy, which kernels never see.",
                call_name(), region_text(variable).text);
    finding_end("Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get its address from "
                "cudaGetSymbolAddress.");
}

static void check_copy(const CopyRequest *request) {
    check_side(request, request->to);
    check_side(request, request->from);
}

static void check_argument(const void *pointer, EmuSite launch) {
    const Region *region = arena_is_device_only(pointer) ? regions_containing(pointer) : NULL;
    if (!region || !region->name || region->address_given) return;
    finding_begin(FATAL, "device variable used on the host", at_site(launch));
    finding_say("The launch passes %s. With a GPU, the host's address for it is not the device's.",
                region_text(region).text);
    finding_end_fatal(
        "Let the kernel use the variable by its name, or pass what cudaGetSymbolAddress gives.");
}

static void check_launch(const Grid *grid) {
    for (unsigned i = 0; i < grid->kernel->parameter_count; i++)
        if (grid->kernel->parameters[i].target.bytes)
            check_argument(*(void *const *)grid->arguments[i], grid->launch.site);
}

LISTENER(.copy_requested = check_copy, .grid_starting = check_launch);
