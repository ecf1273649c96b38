// How the blocks of one kernel pass a vector to each other, with no barrier between them.
#pragma once

#include "plan.cuh"

namespace persistent {

// ---- Mail, in global memory
// A barrier for the whole grid takes three trips to the L2 cache: one for the stores to arrive, one
// to count the blocks, and one to load. Here the values are their own flags. Each place starts out
// empty and is written once, and a reader loads it again and again until it is not empty.

// A NaN, so that no number is taken for it. cudaMemset can write it.
static constexpr unsigned EMPTY = 0xFFFFFFFF;

// A value that is that very NaN becomes another, or its readers would wait for ever.
static DEVICE_INLINE void post(float *place, float value) {
    atomicExch(reinterpret_cast<unsigned *>(place), min(__float_as_uint(value), EMPTY - 1));
}

// A plain load could be answered by this multiprocessor's own cache for ever. This goes to L2.
static DEVICE_INLINE unsigned look_at(const float *place) {
    unsigned bits;
    asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(bits) : "l"(place) : "memory");
    return bits;
}

// Waits for the values at 0, stride and so on, short of `end`. The rest are 0.
template <int MOST>
static DEVICE_INLINE Several<float, MOST> receive(const float *mail, int stride, int end) {
    Several<float, MOST> got;
    for (bool has_all = false; !has_all;) {
        has_all = true;
#pragma unroll
        for (int i = 0; i < MOST; i++) { // all these loads are in flight at once
            const unsigned bits = i * stride < end ? look_at(&mail[i * stride]) : 0;
            got.values[i] = __uint_as_float(bits);
            has_all &= bits != EMPTY;
        }
    }
    return got;
}

// ---- Within a group
// Each block makes a part of a vector and sends it. Then it waits for the whole.

enum Vector { FIRST_X, OF_HEAD, PARTS, SECOND_X, HIDDEN, VECTORS };

struct Inbox {
    __align__(16) float vectors[VECTORS][WIDEST_X];
    MBarrier has_come[VECTORS];
};

// Each exchange has a page of the mail, and all the blocks turn the pages in step.
enum { PAGE = MOST_HEADS * WIDEST_X, MOST_PAGES_IN_A_LAYER = VECTORS + 2 };

struct ByMail {
    enum { IS_CLUSTER = false };
    Inbox &inbox;
    float *page;

    // It is called for each receiver, but one letter serves them all.
    DEVICE_INLINE void send(int receiver, Vector, int i, float value) {
        if (receiver == 0) post(&page[blockIdx.x / GROUP * WIDEST_X + i], value);
    }

    DEVICE_INLINE const float *wait_for(Vector vector, int length, int) {
        const float *first = &page[blockIdx.x / GROUP * WIDEST_X + threadIdx.x];
        const auto got = receive<WIDEST_X / WORKERS>(first, WORKERS, length - (int)threadIdx.x);
        for (int i = 0; i < WIDEST_X / WORKERS; i++)
            inbox.vectors[vector][i * WORKERS + threadIdx.x] = got.values[i];
        page += PAGE;
        __syncthreads();
        return inbox.vectors[vector];
    }
};

// If a group is a cluster, a block can store straight into the others' shared memory. Each store
// reports its bytes to the receiver's mbarrier, as TMA's copies do.

struct InCluster {
    enum { IS_CLUSTER = true };
    Inbox &inbox;
    float *page;

    DEVICE_INLINE void send(int receiver, Vector vector, int i, float value) {
        inbox.has_come[vector].store_in_block(receiver, &inbox.vectors[vector][i], value);
    }

    DEVICE_INLINE const float *wait_for(Vector vector, int length, int layer) {
        if (threadIdx.x == WORKERS - 1)
            inbox.has_come[vector].arrive_and_expect(length * sizeof(float));
        inbox.has_come[vector].wait(layer);
        return inbox.vectors[vector];
    }
};

} // namespace persistent
