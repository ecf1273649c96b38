// Mistakes with PTX, Hopper's asynchronous units, clusters, child launches and graphs.
#include <cooperative_groups.h>
#include <cuda.h>

#include "cases.h"

enum { TILE_BYTES = 2048, WARPGROUP = 128 };

__device__ unsigned address_of(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// These are macros, so that each use has its own line.
#define PTX(text, ...) asm volatile(text ::__VA_ARGS__ : "memory")
#define SET_UP(mbarrier, count)                                                                    \
    PTX("mbarrier.init.shared.b64 [%0], %1;", "r"(address_of(&(mbarrier))), "r"(count))
#define EXPECT(mbarrier, bytes)                                                                    \
    PTX("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;", "r"(address_of(&(mbarrier))),         \
        "r"(bytes))
#define ARRIVE(mbarrier) PTX("mbarrier.arrive.shared.b64 _, [%0];", "r"(address_of(&(mbarrier))))
#define WAIT(mbarrier, parity)                                                                     \
    PTX("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again; "  \
        "}",                                                                                       \
        "r"(address_of(&(mbarrier))), "r"(parity))
#define FETCH(to, from, mbarrier)                                                                  \
    PTX("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];", \
        "r"(address_of(to)), "l"(from), "n"(TILE_BYTES), "r"(address_of(&(mbarrier))))
#define MULTIPLY(d, tile)                                                                          \
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {%0, %1}, %2, %2, 1, 1, 1, "   \
                 "0, 0; wgmma.commit_group.sync.aligned;"                                          \
                 : "+r"((d)[0]), "+r"((d)[1])                                                      \
                 : "l"(address_of(tile) >> 4 | 8ull << 16 | 16ull << 32))
#define LOAD_ROWS(a, row)                                                                          \
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(a) : "r"(row))
#define FENCE_WGMMA() asm volatile("wgmma.fence.sync.aligned;")
#define FINISH_WGMMA() asm volatile("wgmma.wait_group.sync.aligned 0;")

// ---- A producer and a warpgroup that consumes, with one tile between them

enum Slip {
    NONE,
    SKIPS_WAIT,
    FREES_EARLY,
    TOO_MANY_BYTES,
    SAME_PARITY,
    TOO_FEW_ARRIVALS,
    MISALIGNS,
    NOT_SET_UP
};

__global__ void pipeline(const char *in, Slip slip) {
    __shared__ __align__(128) char tile[TILE_BYTES + 16];
    __shared__ unsigned long long full, empty;
    unsigned d[2] = {0, 0};
    if (threadIdx.x == 0) SET_UP(full, slip == TOO_FEW_ARRIVALS ? 2 : 1);
    if (threadIdx.x == 0 && slip != NOT_SET_UP) SET_UP(empty, 1);
    __syncthreads();
    for (int round = 0; round < 3 && threadIdx.x == WARPGROUP; round++) {
        // unset_mbarrier: error: mbarrier that is not set up | mbarrier.init
        WAIT(empty, (round + 1) % 2);
        EXPECT(full, TILE_BYTES + (slip == TOO_MANY_BYTES ? 16 : 0));
        // early_refill: warning: tile refilled while it is being read | wgmma.wait_group
        if (slip != MISALIGNS) FETCH(tile, in, full);
        // misaligned_copy: error: misaligned tile | multiple of 16 bytes, and is 8 past
        if (slip == MISALIGNS) FETCH(tile + 8, in, full);
    }
    for (int round = 0; round < 3 && threadIdx.x < WARPGROUP; round++) {
        // wrong_bytes: error: wrong count of bytes for an mbarrier | expects 2064 bytes
        if (slip != TOO_FEW_ARRIVALS) WAIT(full, round % 2);
        FENCE_WGMMA();
        MULTIPLY(d, tile);
        if (slip == FREES_EARLY && threadIdx.x == 0) ARRIVE(empty);
        FINISH_WGMMA();
        if (slip != FREES_EARLY && threadIdx.x == 0) ARRIVE(empty);
    }
}

static void run_pipeline(Slip slip) {
    pipeline<<<2, 2 * WARPGROUP>>>(zeros<char>(TILE_BYTES), slip);
}

CASE(unset_mbarrier) {
    run_pipeline(wrong ? NOT_SET_UP : NONE);
}
CASE(early_refill) {
    run_pipeline(wrong ? FREES_EARLY : NONE);
}
CASE(misaligned_copy) {
    run_pipeline(wrong ? MISALIGNS : NONE);
}
CASE(wrong_bytes) {
    run_pipeline(wrong ? TOO_MANY_BYTES : NONE);
}

__global__ void fetch_twice(const int *in, int *out, Slip slip) {
    __shared__ __align__(16) int tile[TILE_BYTES / 4];
    __shared__ unsigned long long full;
    if (threadIdx.x == 0) SET_UP(full, slip == TOO_FEW_ARRIVALS ? 2 : 1);
    for (int round = 0; round < 2; round++) {
        __syncthreads();
        if (threadIdx.x == 0) EXPECT(full, TILE_BYTES);
        if (threadIdx.x == 0) FETCH(tile, in, full);
        // too_few: error: too few arrivals at an mbarrier | 1 of its 2 arrivals
        if (slip == NONE || slip == TOO_FEW_ARRIVALS) WAIT(full, round);
        // wrong_phase: error: wait for an mbarrier's phase that never ends | parity may be wrong
        if (slip == SAME_PARITY) WAIT(full, 0);
        // early_read: warning: asynchronous copy not waited for | wait for its mbarrier
        out[threadIdx.x] = tile[threadIdx.x];
    }
}

static void run_fetch_twice(Slip slip) {
    fetch_twice<<<1, N>>>(zeros(TILE_BYTES / 4), zeros(), slip);
}

CASE(too_few) {
    run_fetch_twice(wrong ? TOO_FEW_ARRIVALS : NONE);
}
CASE(wrong_phase) {
    run_fetch_twice(wrong ? SAME_PARITY : NONE);
}
CASE(early_read) {
    run_fetch_twice(wrong ? SKIPS_WAIT : NONE);
}

// ---- wgmma on a tile that threads have written

__global__ void from_stores(bool fences_proxy, bool fences_wgmma, bool waits, unsigned threads) {
    __shared__ __align__(128) uint4 tile[TILE_BYTES / 16];
    unsigned d[2] = {0, 0};
    tile[threadIdx.x] = make_uint4(0, 0, 0, 0);
    if (fences_proxy) asm volatile("fence.proxy.async.shared::cta;");
    __syncthreads();
    if (fences_wgmma) FENCE_WGMMA();
    // no_proxy_fence: warning: missing fence | fence.proxy.async
    if (!fences_proxy) MULTIPLY(d, tile);
    // no_wgmma_fence: warning: missing fence | wgmma.fence
    if (!fences_wgmma) MULTIPLY(d, tile);
    // no_wgmma_wait: warning: wgmma not waited for | wgmma.wait_group 0
    if (!waits) MULTIPLY(d, tile);
    // short_warpgroup: error: warpgroup operation cannot complete | thread 96
    if (threadIdx.x < threads) MULTIPLY(d, tile);
    if (waits && threadIdx.x < threads) FINISH_WGMMA();
}

CASE(no_proxy_fence) {
    from_stores<<<1, WARPGROUP>>>(!wrong, true, true, WARPGROUP);
}
CASE(no_wgmma_fence) {
    from_stores<<<1, WARPGROUP>>>(true, !wrong, true, WARPGROUP);
}
CASE(no_wgmma_wait) {
    from_stores<<<1, WARPGROUP>>>(true, true, !wrong, WARPGROUP);
}
CASE(short_warpgroup) {
    from_stores<<<1, WARPGROUP>>>(true, true, true, wrong ? 96 : WARPGROUP);
}

__global__ void store_twice(char *out, bool wrong) {
    __shared__ __align__(16) int tile[N];
    for (int round = 0; round < 2; round++) {
        // overwritten_store: warning: tile refilled while it is being read | cp.async.bulk.wait_group
        tile[threadIdx.x] = round;
        asm volatile("fence.proxy.async;");
        __syncthreads();
        if (threadIdx.x == 0)
            PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2; "
                "cp.async.bulk.commit_group;",
                "l"(out + round * BYTES), "r"(address_of(tile)), "n"(BYTES));
        if (!wrong) asm volatile("cp.async.bulk.wait_group.read 0;");
        __syncthreads();
    }
}

CASE(overwritten_store) {
    store_twice<<<1, N>>>(zeros<char>(2 * BYTES), wrong);
}

// ---- A warp's instructions

__global__ void by_warp(const int *in, unsigned lanes, unsigned pitch, int beyond, bool waits) {
    __shared__ __align__(16) int tile[N * 4];
    unsigned a = 0, d[2] = {0, 0};
    const unsigned own = address_of(tile) + 16 * threadIdx.x;
    // ptx_overrun: warning: out of bounds in global memory | offset 512
    PTX("cp.async.cg.shared.global [%0], [%1], 16;", "r"(own),
        "l"(in + 4 * (threadIdx.x + beyond)));
    if (waits) asm volatile("cp.async.wait_all;");
    __syncwarp();
    // misaligned_row: error: misaligned tile | each row must be a multiple of 16
    if (waits) LOAD_ROWS(a, address_of(tile) + pitch * threadIdx.x);
    // early_ldmatrix: warning: asynchronous copy not waited for | wait_group
    LOAD_ROWS(a, own);
    if (threadIdx.x >= lanes) return;
    // lane_skips_mma: error: warp operation cannot complete | lane 31 has ended
    asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2}, {%2}, {%0, %1};"
        : "+r"(d[0]), "+r"(d[1])
        : "r"(a));
}

CASE(ptx_overrun) {
    by_warp<<<1, 32>>>(zeros(128), 32, 16, wrong, true);
}
CASE(misaligned_row) {
    by_warp<<<1, 32>>>(zeros(128), 32, wrong ? 20 : 16, 0, true);
}
CASE(early_ldmatrix) {
    by_warp<<<1, 32>>>(zeros(128), 32, 16, 0, !wrong);
}
CASE(lane_skips_mma) {
    by_warp<<<1, 32>>>(zeros(128), wrong ? 31 : 32, 16, 0, true);
}

__global__ void meet_by_name(unsigned count) {
    // wrong_barrier_count: error: divergent barrier | waits for 96 threads, and only 64
    if (threadIdx.x < 64) PTX("bar.sync 1, %0;", "r"(count));
    __syncthreads();
}

CASE(wrong_barrier_count) {
    meet_by_name<<<1, 128>>>(wrong ? 96 : 64);
}

__global__ void two_barriers_by_warps(bool wrong) {
    const bool goes_apart = wrong && threadIdx.x >= 32;
    if (!goes_apart) __syncthreads();
    // warps_apart: warning: divergent barrier | waits at another barrier
    if (goes_apart) __syncthreads();
}

CASE(warps_apart) {
    two_barriers_by_warps<<<1, N>>>(wrong);
}

// ---- Clusters, children and graphs

__global__ void __cluster_dims__(2) read_neighbour(int *out, bool waits, int step) {
    __shared__ int own;
    const auto cluster = cooperative_groups::this_cluster();
    own = 0;
    cluster.sync();
    if (cluster.block_rank() == 0) own = 1;
    if (waits) cluster.sync();
    // no_such_rank: error: out of bounds in shared memory | of the cluster, which has 2
    const int *neighbours = cluster.map_shared_rank(&own, (int)cluster.block_rank() ^ step);
    // cluster_race: warning: race in shared memory | cluster.sync
    out[blockIdx.x] = *neighbours;
    cluster.sync();
}

CASE(cluster_race) {
    read_neighbour<<<4, 1>>>(zeros(), !wrong, 1);
}
CASE(no_such_rank) {
    read_neighbour<<<4, 1>>>(zeros(), true, wrong ? 2 : 1);
}

__global__ void launch_child(int *out, bool gives_own, int threads) {
    __shared__ int own[N];
    // shared_to_child: error: parent's own memory given to a child | global memory
    fill<<<1, N>>>(gives_own ? own : out, 1);
    // child_too_large: warning: a launch failed | at most 1024 threads
    fill<<<1, threads>>>(out, 2);
}

CASE(shared_to_child) {
    launch_child<<<1, 1>>>(zeros(), wrong, N);
}
CASE(child_too_large) {
    launch_child<<<1, 1>>>(zeros(), false, wrong ? 2000 : N);
}

CASE(missing_dependency) {
    int *out = zeros(), value = 1;
    void *arguments[] = {&out, &value};
    const cudaKernelNodeParams launch = {(void *)fill, 1, N, 0, arguments, NULL};
    const cudaMemsetParams clearing = {out, 0, 0, 4, N, 1};
    cudaGraph_t graph;
    cudaGraphNode_t first, second;
    cudaGraphExec_t ready;
    HANDLE_ERROR(cudaGraphCreate(&graph, 0));
    HANDLE_ERROR(cudaGraphAddKernelNode(&first, graph, NULL, 0, &launch));
    // missing_dependency: warning: race between streams | kernel fill
    HANDLE_ERROR(cudaGraphAddMemsetNode(&second, graph, &first, !wrong, &clearing));
    HANDLE_ERROR(cudaGraphInstantiate(&ready, graph, 0));
    HANDLE_ERROR(cudaGraphLaunch(ready, 0));
    HANDLE_ERROR(cudaDeviceSynchronize());
}

__global__ __cluster_dims__(2) void read_neighbour(int *out, bool stays) {
    __shared__ int own;
    const auto cluster = cooperative_groups::this_cluster();
    own = 1;
    cluster.sync();
    // leaves_early: warning: a block may have left its cluster | cluster.sync
    out[blockIdx.x] = *cluster.map_shared_rank(&own, 1 - (int)cluster.block_rank());
    if (stays) cluster.sync();
}

CASE(leaves_early) {
    read_neighbour<<<2, 1>>>(zeros(), !wrong);
}

__global__ void follow(const int *in, int *out, bool waits) {
    if (waits) cudaGridDependencySynchronize();
    // starts_early: warning: dependent launch does not wait | cudaGridDependencySynchronize
    out[threadIdx.x] = in[threadIdx.x];
}

CASE(starts_early) {
    int *in = zeros(), *out = zeros();
    cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t launch = {1, N, 0, NULL, &early, 1};
    fill<<<1, N>>>(in, 1);
    HANDLE_ERROR(cudaLaunchKernelEx(&launch, follow, in, out, !wrong));
}

__global__ void fetch_swizzled(const __grid_constant__ CUtensorMap map, unsigned offset) {
    __shared__ __align__(1024) char tile[2 * TILE_BYTES];
    __shared__ unsigned long long full;
    SET_UP(full, 1);
    asm volatile("fence.proxy.async.shared::cta;");
    EXPECT(full, TILE_BYTES);
#define FETCH_BOX(to)                                                                              \
    PTX("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, "  \
        "{%2, %2}], [%3];",                                                                        \
        "r"(address_of(to)), "l"(&map), "r"(0), "r"(address_of(&full)))
    // off_the_pattern: note: swizzled tile on the wrong boundary | multiple of 1024
    FETCH_BOX(tile + offset);
    WAIT(full, 0);
}

CASE(off_the_pattern) {
    const cuuint64_t sides[] = {128, 16}, row_bytes = 128;
    const cuuint32_t box[] = {128, 16}, steps[] = {1, 1};
    CUtensorMap map;
    cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_UINT8, 2, zeros<char>(TILE_BYTES), sides,
                           &row_bytes, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                           CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_NONE,
                           CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    fetch_swizzled<<<1, 1>>>(map, wrong ? 128 : 1024);
}
