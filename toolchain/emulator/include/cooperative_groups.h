// Cooperative groups: blocks, clusters, grids, and groups of a warp's lanes.
#ifndef EMU__COOPERATIVE_GROUPS_H
#define EMU__COOPERATIVE_GROUPS_H

#include "cuda_runtime.h"

namespace cooperative_groups {

// Any group but a grid. It is a set of one warp's lanes, or else `threads` neighbours in a block.
class thread_group {
  public:
    thread_group(unsigned lanes, unsigned threads, unsigned part, unsigned parts)
        : lanes_(lanes), threads_(threads), part_(part), parts_(parts) {}
    unsigned num_threads() const {
        return threads_;
    }
    unsigned size() const {
        return threads_;
    }
    unsigned thread_rank() const {
        return lanes_ ? __popc(lanes_ & ((1u << emu::lane()) - 1))
                      : emu::thread_number() % threads_;
    }
    unsigned meta_group_rank() const {
        return part_;
    }
    unsigned meta_group_size() const {
        return parts_;
    }
    EMU_METHOD void sync(EMU_HERE) const {
        if (lanes_)
            __syncwarp(lanes_, file, line);
        else if (threads_ < emu::block_size())
            emu_tile_barrier(threads_, file, line);
        else
            __syncthreads(file, line);
    }

    // The group of `threads` neighbours that holds this thread.
    thread_group tile(unsigned threads) const {
        const unsigned part = thread_rank() / threads;
        unsigned lanes = 0;
        for (unsigned i = 0;
             threads <= 32 && i < threads && (!lanes_ || part * threads + i < threads_); i++)
            lanes |= 1u << (lanes_ ? lane_of(part * threads + i) : (part * threads + i) % 32);
        return {lanes, lanes ? __popc(lanes) : threads, part, (threads_ + threads - 1) / threads};
    }

  protected:
    unsigned lane_of(unsigned rank) const {
        return __fns(lanes_, 0, (int)rank + 1);
    }
    unsigned lanes_, threads_, part_, parts_;
};

struct thread_block : thread_group {
    thread_block() : thread_group(0, blockDim.x * blockDim.y * blockDim.z, 0, 1) {}
    static dim3 group_index() {
        return blockIdx;
    }
    static dim3 thread_index() {
        return threadIdx;
    }
    static dim3 dim_threads() {
        return blockDim;
    }
    static dim3 group_dim() {
        return blockDim;
    }
};

struct grid_group {
    static bool is_valid() {
        return true;
    }
    static dim3 dim_blocks() {
        return gridDim;
    }
    static dim3 group_dim() {
        return gridDim;
    }
    static dim3 block_index() {
        return blockIdx;
    }
    static dim3 dim_clusters() {
        return emu_placement().clusters;
    }
    static dim3 cluster_index() {
        return emu_placement().cluster;
    }
    static unsigned long long num_clusters() {
        return num_blocks() / emu_placement().ranks;
    }
    static unsigned long long cluster_rank() {
        const dim3 index = cluster_index(), all = dim_clusters();
        return (1ull * index.z * all.y + index.y) * all.x + index.x;
    }
    static unsigned long long num_blocks() {
        return 1ull * gridDim.x * gridDim.y * gridDim.z;
    }
    static unsigned long long block_rank() {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long num_threads() {
        return num_blocks() * thread_block().size();
    }
    static unsigned long long size() {
        return num_threads();
    }
    static unsigned long long thread_rank() {
        return block_rank() * thread_block().size() + emu::thread_number();
    }
    EMU_INLINE void sync(EMU_HERE) {
        emu_grid_barrier(file, line);
    }
};

struct cluster_group {
    struct arrival_token {};
    static arrival_token barrier_arrive() {
        return emu_cluster_arrive(), arrival_token();
    }
    EMU_INLINE void barrier_wait(arrival_token = {}, EMU_HERE) {
        emu_cluster_wait(file, line);
    }
    EMU_INLINE void sync(EMU_HERE) {
        barrier_wait(barrier_arrive(), file, line);
    }
    static dim3 dim_blocks() {
        return emu_placement().blocks;
    }
    static dim3 block_index() {
        return emu_placement().block;
    }
    static unsigned num_blocks() {
        return emu_placement().ranks;
    }
    static unsigned block_rank() {
        return emu_placement().rank;
    }
    static unsigned num_threads() {
        return num_blocks() * thread_block().size();
    }
    static unsigned size() {
        return num_threads();
    }
    static unsigned thread_rank() {
        return block_rank() * thread_block().size() + emu::thread_number();
    }
    template <class T> static T *map_shared_rank(T *pointer, int rank) {
        return (T *)__cluster_map_shared_rank((const void *)pointer, (unsigned)rank);
    }
    static unsigned query_shared_rank(const void *pointer) {
        return __cluster_query_shared_rank(pointer);
    }
};

class coalesced_group : public thread_group {
  public:
    explicit coalesced_group(const thread_group &group) : thread_group(group) {}
    explicit coalesced_group(unsigned lanes) : thread_group(lanes, __popc(lanes), 0, 1) {}

    template <class T> T shfl(T value, unsigned rank, EMU_HERE) const {
        if (!lanes_) return shuffle_among_warps(value, rank, file, line);
        int64_t pieces[(sizeof value + 7) / 8] = {};
        __builtin_memcpy(pieces, &value, sizeof value);
        for (int64_t &piece : pieces)
            piece = emu::warp_operation(EMU_SHUFFLE, lanes_, piece, lane_of(rank % threads_),
                                        {file, line});
        __builtin_memcpy((void *)&value, pieces, sizeof value);
        return value;
    }
    template <class T> T shfl_up(T value, unsigned by, EMU_HERE) const {
        return from(value, thread_rank() - by, file, line);
    }
    template <class T> T shfl_down(T value, unsigned by, EMU_HERE) const {
        return from(value, thread_rank() + by, file, line);
    }
    template <class T> T shfl_xor(T value, unsigned bits, EMU_HERE) const {
        return from(value, thread_rank() ^ bits, file, line);
    }

    int any(int vote, EMU_HERE) const {
        return lanes_ ? __any_sync(lanes_, vote, file, line)
                      : count_among_warps(vote, file, line) > 0;
    }
    int all(int vote, EMU_HERE) const {
        return lanes_ ? __all_sync(lanes_, vote, file, line) : !any(!vote, file, line);
    }
    unsigned ballot(int vote, EMU_HERE) const {
        return by_rank(__ballot_sync(lanes_, vote, file, line));
    }
    template <class T> unsigned match_any(T value, EMU_HERE) const {
        return by_rank(__match_any_sync(lanes_, value, file, line));
    }
    template <class T> unsigned match_all(T value, int &same, EMU_HERE) const {
        return by_rank(__match_all_sync(lanes_, value, &same, file, line));
    }
    template <class T> coalesced_group those_with(T label, EMU_HERE) const {
        return coalesced_group(__match_any_sync(lanes_, label, file, line));
    }

  private:
    // A tile of several warps passes its values through memory.
    template <class T>
    T shuffle_among_warps(T value, unsigned rank, const char *file, int line) const {
        static __thread char given[1024][sizeof(T)];
        __builtin_memcpy(given[emu::thread_number()], &value, sizeof value);
        sync(file, line);
        __builtin_memcpy((void *)&value,
                         given[emu::thread_number() - thread_rank() + rank % threads_],
                         sizeof value);
        sync(file, line);
        return value;
    }
    int count_among_warps(int vote, const char *file, int line) const {
        const int in_warp = __any_sync(~0u, vote, file, line);
        int warps = 0;
        for (unsigned rank = 0; rank < threads_; rank += 32)
            warps += shuffle_among_warps(in_warp, rank, file, line);
        return warps;
    }
    template <class T> T from(T value, unsigned rank, const char *file, int line) const {
        return shfl(value, rank < threads_ ? rank : thread_rank(), file, line);
    }
    unsigned by_rank(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned rank = 0; rank < threads_; rank++)
            ranks |= (lanes >> lane_of(rank) & 1) << rank;
        return ranks;
    }
};

template <unsigned THREADS, class Parent = void> struct thread_block_tile;

template <unsigned THREADS> struct thread_block_tile<THREADS, void> : coalesced_group {
    static_assert(THREADS > 0 && (THREADS & (THREADS - 1)) == 0, "a tile's size is a power of 2");
    explicit thread_block_tile(const thread_group &parent)
        : coalesced_group(parent.tile(THREADS)) {}
    static constexpr unsigned num_threads() {
        return THREADS;
    }
    static constexpr unsigned size() {
        return THREADS;
    }
    static unsigned thread_rank() {
        return emu::thread_number() % THREADS;
    }
};

template <unsigned THREADS, class Parent> struct thread_block_tile : thread_block_tile<THREADS> {
    using thread_block_tile<THREADS>::thread_block_tile;
};

template <unsigned MOST_THREADS = 1024> struct block_tile_memory {};

inline thread_block this_thread_block() {
    return {};
}
template <unsigned THREADS> thread_block this_thread_block(block_tile_memory<THREADS> &) {
    return {};
}
inline cluster_group this_cluster() {
    return {};
}
inline grid_group this_grid() {
    return {};
}
inline thread_block_tile<1> this_thread() {
    return thread_block_tile<1>(thread_block());
}
inline coalesced_group coalesced_threads(EMU_HERE) {
    return coalesced_group(__activemask(file, line));
}

template <unsigned THREADS, class Parent>
thread_block_tile<THREADS, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<THREADS, Parent>(parent);
}
inline thread_group tiled_partition(const thread_group &parent, unsigned threads) {
    return parent.tile(threads);
}
inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned threads) {
    return coalesced_group(parent.tile(threads));
}
template <class T>
coalesced_group labeled_partition(const coalesced_group &parent, T label, EMU_HERE) {
    return parent.those_with(label, file, line);
}
inline coalesced_group binary_partition(const coalesced_group &parent, bool side, EMU_HERE) {
    return parent.those_with((int)side, file, line);
}

template <class Group> EMU_INLINE void sync(const Group &group, EMU_HERE) {
    group.sync(file, line);
}
template <class Group> auto group_size(const Group &group) -> decltype(group.size()) {
    return group.size();
}
template <class Group> auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
    return group.thread_rank();
}

} // namespace cooperative_groups

#endif
