// Reductions over a group.
#ifndef EMU_GROUPS__REDUCE_H
#define EMU_GROUPS__REDUCE_H

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define EMU_OPERATION(name, result)                                                                \
    template <class T> struct name {                                                               \
        T operator()(T a, T b) const {                                                             \
            return result;                                                                         \
        }                                                                                          \
    };
EMU_OPERATION(plus, a + b)
EMU_OPERATION(less, b < a ? b : a)
EMU_OPERATION(greater, a < b ? b : a)
EMU_OPERATION(bit_and, (a & b))
EMU_OPERATION(bit_or, a | b)
EMU_OPERATION(bit_xor, a ^ b)
#undef EMU_OPERATION

template <class T, class Operation>
T reduce(const coalesced_group &group, T value, Operation combine, EMU_HERE) {
    const unsigned rank = group.thread_rank();
    if (group.size() > 32) {
        static __thread char of_warps[32][sizeof(T)];
        value = reduce(coalesced_group(~0u), value, combine, file, line);
        __builtin_memcpy(of_warps[emu::thread_number() / 32], &value, sizeof value);
        group.sync(file, line);
        for (unsigned warp = 0; warp < group.size() / 32; warp++) {
            T other = value;
            __builtin_memcpy(&other, of_warps[(emu::thread_number() - rank) / 32 + warp],
                             sizeof other);
            value = warp == 0 ? other : combine(value, other);
        }
        group.sync(file, line);
        return value;
    }
    for (unsigned gap = 16; gap > 0; gap /= 2) {
        if (gap >= group.size()) continue;
        const T other = group.shfl_down(value, gap, file, line);
        if (rank < gap && rank + gap < group.size()) value = combine(value, other);
    }
    return group.shfl(value, 0, file, line);
}

} // namespace cooperative_groups

#endif
