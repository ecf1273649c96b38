// Hopper's ways for threads to wait for each other, and for copies.
#pragma once

#include "cluster.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter" // where an instruction is a trap

// ---- mbarrier
// A barrier in shared memory, at which arriving and waiting are separate. A phase ends when enough
// threads have arrived and every byte that they announced has been copied. Then the next starts.
//
//     phase    0        1        2        3
//     parity   0        1        0        1        A waiter gives only the parity, so it must
//            --------|--------|--------|------     never fall two phases behind.
struct MBarrier {
    unsigned long long state;

    // One thread does this, and then the block or the cluster meets at an ordinary barrier.
    DEVICE_INLINE void init(int arrivals) {
        HOPPER_ASM("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(this)),
                   "r"(arrivals)
                   : "memory");
        HOPPER_ASM("fence.mbarrier_init.release.cluster;" ::: "memory");
    }

    DEVICE_INLINE void arrive() {
        HOPPER_ASM("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(this))
                   : "memory");
    }

    DEVICE_INLINE void arrive_and_expect(unsigned bytes) {
        HOPPER_ASM(
            "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(this)),
            "r"(bytes)
            : "memory");
    }

    // Arrives at the barrier that has this one's place in any block of the cluster.
    DEVICE_INLINE void arrive_in_block(unsigned rank) {
        HOPPER_ASM("{ .reg .b32 remote;\n"
                   "mapa.shared::cluster.u32 remote, %0, %1;\n"
                   "mbarrier.arrive.shared::cluster.b64 _, [remote]; }" ::"r"(shared_address(this)),
                   "r"(rank)
                   : "memory");
    }

    // Stores at this place in any block of the cluster, and reports the 4 bytes to its barrier.
    DEVICE_INLINE void store_in_block(unsigned rank, float *place, float value) {
        HOPPER_ASM("{ .reg .b32 to, barrier;\n"
                   "mapa.shared::cluster.u32 to, %0, %2;\n"
                   "mapa.shared::cluster.u32 barrier, %1, %2;\n"
                   "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.f32 "
                   "[to], %3, [barrier]; }" ::"r"(shared_address(place)),
                   "r"(shared_address(this)), "r"(rank), "f"(value)
                   : "memory");
    }

    // A new barrier acts as if phase -1 had just ended.
    DEVICE_INLINE bool has_ended(int phase) {
        unsigned ended = 0;
        HOPPER_ASM("{ .reg .pred ended;\n"
                   "mbarrier.try_wait.parity.shared::cta.b64 ended, [%1], %2;\n"
                   "selp.u32 %0, 1, 0, ended; }"
                   : "=r"(ended)
                   : "r"(shared_address(this)), "r"(phase & 1)
                   : "memory");
        return ended;
    }

    DEVICE_INLINE void wait(int phase) {
        while (!has_ended(phase)) {
        }
    }
};

// ---- A ring of stages, between one producer thread and some consumer warps
// Turn t uses stage t % STAGES, so the producer can run that many turns ahead.
//
//     producer:   claim(t), start copies  --- full --->  consumers:  wait_for(t), read
//                    ^                                                   |
//                    +---------------------- empty ----------------  release(t)
template <typename Stage, int STAGES> struct Ring {
    Stage stages[STAGES];
    MBarrier full[STAGES], empty[STAGES];

    DEVICE_INLINE void init(int consumer_warps) {
        for (int i = 0; i < STAGES; i++) {
            full[i].init(1);
            empty[i].init(consumer_warps);
        }
    }

    DEVICE_INLINE Stage &stage(unsigned turn) {
        return stages[turn % STAGES];
    }

    // Waits until the stage is free. Returns the barrier that its copies must report to.
    DEVICE_INLINE MBarrier &claim(unsigned turn, unsigned bytes = sizeof(Stage)) {
        empty[turn % STAGES].wait((int)(turn / STAGES) - 1);
        full[turn % STAGES].arrive_and_expect(bytes);
        return full[turn % STAGES];
    }

    DEVICE_INLINE Stage &wait_for(unsigned turn) {
        full[turn % STAGES].wait(turn / STAGES);
        return stage(turn);
    }

    // One lane speaks for its warp.
    DEVICE_INLINE void release(unsigned turn) {
        if (threadIdx.x % 32 == 0) empty[turn % STAGES].arrive();
    }

    // For a stage that every block of a cluster has helped to fill.
    DEVICE_INLINE void release_to_cluster(unsigned turn, unsigned blocks) {
        if (threadIdx.x % 32 < blocks) empty[turn % STAGES].arrive_in_block(threadIdx.x % 32);
    }
};

#pragma GCC diagnostic pop
