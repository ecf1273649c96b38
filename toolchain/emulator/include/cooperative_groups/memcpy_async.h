// A group's copy into shared memory, which is whole only after cooperative_groups::wait.
#ifndef EMU_GROUPS__MEMCPY_ASYNC_H
#define EMU_GROUPS__MEMCPY_ASYNC_H

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace cooperative_groups {

template <class Group, class T>
EMU_INLINE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
    const size_t round = (bytes + 32 * group.size() - 1) / (32 * group.size()) *
                         32; // so that a thread has few in flight
    const size_t piece = round <= 256 && ((size_t)to | (size_t)from | bytes) % 4 == 0 ? 4 : 0;
    if (!piece && group.thread_rank() == 0) memcpy((void *)to, from, bytes);
    for (size_t at = group.thread_rank() * piece; piece && at < bytes; at += group.size() * piece)
        __pipeline_memcpy_async((char *)to + at, (const char *)from + at, piece);
    __pipeline_commit();
}

template <unsigned BATCHES_LEFT, class Group>
EMU_INLINE void wait_prior(const Group &group, EMU_HERE) {
    __pipeline_wait_prior(BATCHES_LEFT);
    group.sync(file, line);
}

template <class Group> EMU_INLINE void wait(const Group &group, EMU_HERE) {
    wait_prior<0>(group, file, line);
}

} // namespace cooperative_groups

#endif
