// Running totals over a group.
#ifndef EMU_GROUPS__SCAN_H
#define EMU_GROUPS__SCAN_H

#include "reduce.h"

namespace cooperative_groups {

template <class T, class Operation = plus<T>>
T inclusive_scan(const coalesced_group &group, T value, Operation combine = {}, EMU_HERE) {
    for (unsigned gap = 1; gap < group.size(); gap *= 2) {
        const T earlier = group.shfl_up(value, gap, file, line);
        if (group.thread_rank() >= gap) value = combine(earlier, value);
    }
    return value;
}

template <class T, class Operation = plus<T>>
T exclusive_scan(const coalesced_group &group, T value, Operation combine = {}, EMU_HERE) {
    const T earlier =
        group.shfl_up(inclusive_scan(group, value, combine, file, line), 1, file, line);
    return group.thread_rank() == 0 ? T() : earlier;
}

} // namespace cooperative_groups

#endif
