// A cluster is a few blocks that run at the same time, and can reach each other's shared memory.
#pragma once

#include "tile.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter" // where an instruction is a trap

// A barrier for all its blocks. It orders the setting up of mbarriers, but no other writes.
static DEVICE_INLINE void sync_cluster() {
    HOPPER_ASM("barrier.cluster.arrive.relaxed;\nbarrier.cluster.wait;" ::: "memory");
}

// This one orders every write, as __syncthreads() does in a block.
static DEVICE_INLINE void sync_cluster_and_memory() {
    HOPPER_ASM("barrier.cluster.arrive;\nbarrier.cluster.wait;" ::: "memory");
}

// Reads the four floats that have this place in any block's shared memory.
static DEVICE_INLINE float4 load_from_block(const float *place, unsigned rank) {
    float4 four = {};
    HOPPER_ASM("{ .reg .b32 remote;\n"
               "mapa.shared::cluster.u32 remote, %4, %5;\n"
               "ld.shared::cluster.v4.f32 {%0, %1, %2, %3}, [remote]; }"
               : "=f"(four.x), "=f"(four.y), "=f"(four.z), "=f"(four.w)
               : "r"(shared_address(place)), "r"(rank)
               : "memory");
    return four;
}

// As kernel<<<blocks, threads, shared_bytes>>>(arguments...), which has no place for a cluster.
template <typename Kernel, typename... Arguments>
static void launch_clusters_of(dim3 shape, Kernel kernel, dim3 blocks, dim3 threads,
                               size_t shared_bytes, Arguments... arguments) {
    cudaLaunchAttribute cluster = {};
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {shape.x, shape.y, shape.z};
    const cudaLaunchConfig_t launch = {blocks, threads,  shared_bytes,
                                       NULL,   &cluster, shape.x * shape.y * shape.z > 1};
    HANDLE_ERROR(cudaLaunchKernelEx(&launch, kernel, arguments...));
}

#pragma GCC diagnostic pop
