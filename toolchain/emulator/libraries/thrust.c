// Reports two wrong calls of Thrust: see emu/thrust_calls.h.
#include <math.h>
#include <string.h>

#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "events/source_line.h"
#include "runtime/call.h"

void emu_check_thrust_pointer(const void *first_argument) {
    if (!is_observed()) return;
    runtime_lock();
    const Region *region = regions_containing(first_argument);
    runtime_unlock();
    if (!region || is_host_visible(region->kind)) return;
    finding_begin(FATAL, "device pointer given to Thrust with no policy",
                  at_code(source_line_nearest_call()));
    finding_say("Thrust takes a raw pointer to be the host's, and would read %s there.",
                region_text(region).text);
    finding_end_fatal("Pass thrust::device as the first argument, or wrap the pointers in "
                      "thrust::device_pointer_cast.");
}

bool emu_peek(void *to, const void *from, size_t bytes) {
    API_WAIT();
    const Region *region = is_observed() ? regions_containing(from) : NULL;
    if (!region || region->kind != EMU_DEVICE || !region_holds(region, from, bytes)) return false;
    protection_open_at(from);
    memcpy(to, from, bytes);
    return true;
}

void emu_check_thrust_grouping(double a, double b, double c, double left_first,
                               double right_first) {
    // Rounding differs a little in any order.
    const double allowed = 1e-5 * (fabs(a) + fabs(b) + fabs(c) + fabs(left_first));
    if (!is_observed() || !(fabs(left_first - right_first) > allowed) ||
        !finding_begin(WARNING, "an operator that Thrust may not regroup",
                       at_code(source_line_nearest_call())))
        return;
    finding_say("On %g, %g and %g it gives %g from the left, and %g from the right. A GPU combines "
                "them in any grouping.",
                a, b, c, left_first, right_first);
    finding_end("Use one such as plus or maximum. Do any work on each element first, as "
                "transform_reduce does.");
}
