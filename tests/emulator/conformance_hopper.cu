// Hopper, on sm_90a: barriers, bulk copies, wgmma and clusters. Every wait has a limit, so that a
// mistake gives wrong output, and no hang.
#include <cooperative_groups.h>
#include <cuda.h>
#include <cudaTypedefs.h>

#include "lane_results.cuh"

enum { TILE_WORDS = 4096, TENSOR_WORDS = 1 << 14 };

// ---- mbarrier

__device__ void set_up(unsigned mbarrier, unsigned arrivals) {
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], %1; fence.proxy.async;" ::"r"(mbarrier),
                     "r"(arrivals)
                     : "memory");
    __syncthreads();
}

__device__ unsigned has_passed(unsigned mbarrier, unsigned parity) {
    unsigned passed;
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
        : "=r"(passed)
        : "r"(mbarrier), "r"(parity)
        : "memory");
    return passed;
}

__device__ void wait_for(unsigned mbarrier, unsigned parity) {
    unsigned passed = 0;
    for (int tries = 0; tries < 200 && !passed; tries++)
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [%1], "
                     "%2, 1000000; selp.b32 %0, 1, 0, p; }"
                     : "=r"(passed)
                     : "r"(mbarrier), "r"(parity)
                     : "memory");
    if (!passed && threadIdx.x == 0) printf("a wait gave up\n");
}

__device__ void expect(unsigned mbarrier, unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(mbarrier), "r"(bytes)
                 : "memory");
}

#define STEP(text)                                                                                 \
    asm volatile(text ";"                                                                          \
                 : "+l"(token), "+r"(count)                                                        \
                 : "r"(at), "l"(&words[0]), "r"(to)                                                \
                 : "memory");                                                                      \
    printf("%s: count %u, parities passed %u %u\n", text, count, has_passed(at, 0),                \
           has_passed(at, 1));

__global__ void phases(const unsigned *words) {
    __shared__ uint64_t mbarrier, copied;
    const unsigned at = shared_address(&mbarrier), to = shared_address(&copied);
    uint64_t token = 0;
    unsigned count = 0;
    STEP("mbarrier.init.shared.b64 [%2], 4")
    STEP("mbarrier.arrive.noComplete.shared.b64 %0, [%2], 1; mbarrier.pending_count.b64 %1, %0")
    STEP("mbarrier.arrive_drop.shared.b64 %0, [%2]")
    STEP("mbarrier.expect_tx.shared.b64 [%2], 48")
    STEP("mbarrier.arrive.shared.b64 %0, [%2], 2")
    STEP("mbarrier.complete_tx.shared.b64 [%2], 16")
    STEP("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%2], %0; selp.b32 %1, 1, 0, p; } "
         "mbarrier.complete_tx.shared.b64 [%2], 32")
    STEP("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%2], %0; selp.b32 %1, 1, 0, p; } "
         "mbarrier.arrive.shared.b64 %0, [%2], 2")
    asm volatile("cp.async.ca.shared.global [%1], [%2], 8; "
                 "cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(at),
                 "r"(to), "l"(words)
                 : "memory");
    wait_for(at, 1);
    printf("cp.async by an mbarrier: %08x\n", (unsigned)copied);
    asm volatile("mbarrier.inval.shared.b64 [%0];" ::"r"(at) : "memory");
}

// Warp 0 hands values to warp 2, and warps 1 and 3 take no part.
__global__ void named_barriers() {
    __shared__ unsigned handed[32];
    unsigned got = 0;
    if (threadIdx.x < 32) {
        handed[threadIdx.x] = mix(threadIdx.x);
        asm volatile("bar.arrive 5, 64;" ::: "memory");
    } else if (threadIdx.x / 32 == 2) {
        asm volatile("bar.sync 5, 64;" ::: "memory");
        got = handed[31 - threadIdx.x % 32];
    }
    show("bar.arrive", &got, sizeof got);
}

// ---- Bulk copies

__device__ unsigned *tile_of_block() {
    __shared__ __align__(1024) unsigned tile[TILE_WORDS];
    return tile;
}

__device__ unsigned mbarrier_of_block() {
    __shared__ uint64_t mbarrier;
    return shared_address(&mbarrier);
}

// Each word is `ones` with some of `free_bits`.
__device__ unsigned fill_tile(unsigned ones, unsigned free_bits) {
    __syncthreads();
    for (unsigned i = threadIdx.x; i < TILE_WORDS; i += blockDim.x)
        tile_of_block()[i] = ones | (mix(i) & free_bits);
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    return shared_address(tile_of_block());
}

__device__ void show_words(const char *name, const unsigned *words, unsigned count) {
    show(name, words + threadIdx.x * (count / blockDim.x), (int)(4 * count / blockDim.x));
}

__global__ void show_tensor(const unsigned *words) {
    show_words("  leaves", words, TENSOR_WORDS);
}

__global__ void plain_bulk_copies(unsigned *words) {
    const unsigned tile = fill_tile(0, ~0u), mbarrier = mbarrier_of_block();
    set_up(mbarrier, 1);
    if (threadIdx.x == 0) {
        expect(mbarrier, 4000);
        asm volatile(
            "cp.async.bulk.prefetch.L2.global [%1], 64;"
            "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0+48], [%1], "
            "4000, [%2];"
            "cp.async.bulk.global.shared::cta.bulk_group [%1+8192], [%0+8192], 800;"
            "cp.reduce.async.bulk.global.shared::cta.bulk_group.max.s32 [%1+12288], [%0+8192], 800;"
            "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"r"(tile),
            "l"(words), "r"(mbarrier)
            : "memory");
    }
    wait_for(mbarrier, 0);
    show_words("cp.async.bulk", tile_of_block(), TILE_WORDS);
}

enum Direction { LOAD, STORE, ADD };

struct Trial {
    char name[40];
    Direction direction;
    CUtensorMapDataType type;
    unsigned element_bytes, dimensions;
    cuuint32_t box[3], steps[3];
    int corner[3];
    CUtensorMapSwizzle swizzle;
    unsigned tile_offset;
    bool fills_with_nan;
};

__global__ void copy_box(const __grid_constant__ CUtensorMap map,
                         const __grid_constant__ Trial trial, unsigned bytes) {
    const unsigned tile = fill_tile(0, ~0u) + trial.tile_offset, mbarrier = mbarrier_of_block();
    set_up(mbarrier, 1);
#define COPY(text)                                                                                 \
    asm volatile(text ::"r"(tile), "l"(&map), "r"(mbarrier), "r"(trial.corner[0]),                 \
                 "r"(trial.corner[1]), "r"(trial.corner[2])                                        \
                 : "memory")
    if (threadIdx.x == 0) {
        expect(mbarrier, trial.direction == LOAD ? bytes : 0);
        if (trial.direction == STORE)
            COPY("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%3, %4}], [%0];");
        else if (trial.direction == ADD)
            COPY("cp.reduce.async.bulk.tensor.2d.global.shared::cta.add.bulk_group [%1, {%3, %4}], "
                 "[%0];");
        else if (trial.dimensions == 1)
            COPY("cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%3}], [%2];");
        else if (trial.dimensions == 2)
            COPY("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%3, %4}], [%2];");
        else
            COPY("cp.async.bulk.tensor.3d.shared::cluster.global.tile.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%3, %4, %5}], [%2];");
        asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::: "memory");
    }
    wait_for(mbarrier, 0);
    show_words(trial.name, tile_of_block(), TILE_WORDS);
}

// The tensor is 200 bytes wide, in rows of 256, and has 3 slices of 20 rows.
static CUresult encode(CUtensorMap *map, const Trial &trial, void *words) {
    PFN_cuTensorMapEncodeTiled_v12000 function;
    cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&function, 12000,
                                     cudaEnableDefault);
    const cuuint64_t sizes[] = {200 / trial.element_bytes, 20, 3}, strides[] = {256, 256 * 20};
    return function(map, trial.type, trial.dimensions, words, sizes, strides, trial.box,
                    trial.steps, CU_TENSOR_MAP_INTERLEAVE_NONE, trial.swizzle,
                    CU_TENSOR_MAP_L2_PROMOTION_NONE, (CUtensorMapFloatOOBfill)trial.fills_with_nan);
}

static void copy_boxes(unsigned *words) {
#define HALVES CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2
#define FLOATS CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 4
#define WORDS CU_TENSOR_MAP_DATA_TYPE_UINT32, 4
#define SWIZZLE(bytes) CU_TENSOR_MAP_SWIZZLE_##bytes
    static const Trial trials[] = {
        {"1d", LOAD, WORDS, 1, {16, 1, 1}, {1, 1, 1}, {40}, SWIZZLE(NONE), 0, false},
        {"2d", LOAD, HALVES, 2, {24, 7, 1}, {1, 1, 1}, {8, 2}, SWIZZLE(NONE), 128, false},
        {"3d", LOAD, WORDS, 3, {8, 5, 2}, {1, 1, 1}, {4, 17, 2}, SWIZZLE(NONE), 0, false},
        {"swizzle of 32", LOAD, HALVES, 2, {16, 16, 1}, {1, 1, 1}, {0, 0}, SWIZZLE(32B), 0, false},
        {"swizzle of 64", LOAD, HALVES, 2, {32, 16, 1}, {1, 1, 1}, {0, 0}, SWIZZLE(64B), 0, false},
        {"swizzle of 128",
         LOAD,
         HALVES,
         3,
         {64, 12, 2},
         {1, 1, 1},
         {16, 1, 0},
         SWIZZLE(128B),
         0,
         false},
        {"swizzle from an odd row",
         LOAD,
         HALVES,
         2,
         {64, 16, 1},
         {1, 1, 1},
         {0, 0},
         SWIZZLE(128B),
         384,
         false},
        {"swizzle of short rows",
         LOAD,
         HALVES,
         2,
         {32, 16, 1},
         {1, 1, 1},
         {0, 0},
         SWIZZLE(128B),
         0,
         false},
        {"before the edges",
         LOAD,
         WORDS,
         2,
         {16, 8, 1},
         {1, 1, 1},
         {-4, -3},
         SWIZZLE(NONE),
         0,
         false},
        {"NaN of half past the edges",
         LOAD,
         HALVES,
         2,
         {32, 8, 1},
         {1, 1, 1},
         {80, 15},
         SWIZZLE(NONE),
         0,
         true},
        {"NaN of float past the edges",
         LOAD,
         FLOATS,
         2,
         {16, 8, 1},
         {1, 1, 1},
         {40, 15},
         SWIZZLE(NONE),
         0,
         true},
        {"every third row", LOAD, WORDS, 2, {8, 10, 1}, {1, 3, 1}, {0, 1}, SWIZZLE(NONE), 0, false},
        {"store", STORE, HALVES, 2, {64, 8, 1}, {1, 1, 1}, {8, 2}, SWIZZLE(128B), 0, false},
        {"store past the edges",
         STORE,
         WORDS,
         2,
         {16, 8, 1},
         {1, 1, 1},
         {40, 15},
         SWIZZLE(NONE),
         0,
         false},
        {"add", ADD, WORDS, 2, {16, 8, 1}, {1, 1, 1}, {4, 4}, SWIZZLE(64B), 0, false},
        {"a box of 10 bytes",
         LOAD,
         HALVES,
         2,
         {5, 8, 1},
         {1, 1, 1},
         {0, 0},
         SWIZZLE(NONE),
         0,
         false},
        {"a box wider than its swizzle",
         LOAD,
         HALVES,
         2,
         {64, 8, 1},
         {1, 1, 1},
         {0, 0},
         SWIZZLE(64B),
         0,
         false},
        {"a box of 257 rows",
         LOAD,
         HALVES,
         2,
         {8, 257, 1},
         {1, 1, 1},
         {0, 0},
         SWIZZLE(NONE),
         0,
         false},
        {"NaN of integers", LOAD, WORDS, 2, {8, 8, 1}, {1, 1, 1}, {0, 0}, SWIZZLE(NONE), 0, true},
    };
    for (const Trial &trial : trials) {
        CUtensorMap map;
        const CUresult result = encode(&map, trial, words);
        const unsigned rows = (trial.box[1] + trial.steps[1] - 1) / trial.steps[1] * trial.box[2];
        if (result != CUDA_SUCCESS) printf("%s: error %d\n", trial.name, result);
        if (result == CUDA_SUCCESS)
            copy_box<<<1, 128>>>(map, trial, trial.box[0] * trial.element_bytes * rows);
        if (trial.direction != LOAD) show_tensor<<<1, 128>>>(words);
        cudaDeviceSynchronize();
    }
}

// ---- wgmma

__device__ uint64_t descriptor(unsigned start, unsigned leading, unsigned stride, uint64_t swizzle,
                               uint64_t base = 0) {
    return (start & 0x3FFFF) >> 4 | leading >> 4 << 16 | (uint64_t)(stride >> 4) << 32 |
           base << 49 | swizzle << 62;
}

#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define IN_REGISTERS "{%10, %11, %12, %13}"
#define WGMMA(name, shape, operands)                                                               \
    asm volatile("{ .reg .pred never, always; setp.ne.b32 never, 0, 0; setp.eq.b32 always, 0, 0; " \
                 "wgmma.fence.sync.aligned;"                                                       \
                 "wgmma.mma_async.sync.aligned." shape " " operands                                \
                 "; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; }"           \
                 : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]),         \
                   "+r"(d[6]), "+r"(d[7])                                                          \
                 : "l"(a), "l"(b), "r"(own[0]), "r"(own[1]), "r"(own[2]), "r"(own[3])              \
                 : "memory");                                                                      \
    show(name " " shape, d, sizeof d);

// Every element is near 1 and has few bits, so that sums are exact.
__global__ void layouts() {
    const unsigned tile = fill_tile(0x3F803F80, 0x80608060),
                   *own = tile_of_block() + 4 * threadIdx.x;
    unsigned d[8] = {0};
    for (unsigned swizzle = 0; swizzle < 4; swizzle++) {
        const uint64_t a = descriptor(tile, 2048, 1024, swizzle),
                       b = descriptor(tile + 8192, 1024, 2048, swizzle);
        WGMMA("rows along k", "m64n16k16.f32.bf16.bf16", D8 ", %8, %9, never, 1, 1, 0, 0")
        WGMMA("A transposed, added", "m64n16k16.f32.bf16.bf16", D8 ", %8, %9, always, 1, 1, 1, 0")
        WGMMA("B transposed, negated", "m64n16k16.f32.bf16.bf16", D8 ", %8, %9, never, -1, 1, 0, 1")
    }
    uint64_t a = descriptor(tile + 64, 16, 1024, 1),
             b = descriptor(tile + 8192 + 384 + 32, 16, 1024, 1);
    WGMMA("from within a pattern", "m64n16k16.f32.bf16.bf16", D8 ", %8, %9, never, 1, 1, 0, 0")
    b = descriptor(tile + 8192 + 384, 16, 1024, 1, 3);
    WGMMA("with a base offset", "m64n16k16.f32.bf16.bf16", D8 ", %8, %9, never, 1, 1, 0, 0")
    b = descriptor(tile + 8192, 16, 1024, 1);
    WGMMA("A in registers", "m64n16k16.f32.bf16.bf16", D8 ", " IN_REGISTERS ", %9, never, 1, -1, 1")
}

__global__ __launch_bounds__(128, 1) void types() {
    const unsigned tile = fill_tile(0x3C003C00, 0x83008300),
                   *own = tile_of_block() + 4 * threadIdx.x;
    const uint64_t a = descriptor(tile, 16, 1024, 1), b = descriptor(tile + 8192, 16, 1024, 1);
    unsigned d[8] = {0};
    asm volatile("setmaxnreg.dec.sync.aligned.u32 56; griddepcontrol.wait; "
                 "griddepcontrol.launch_dependents;");
    WGMMA("half", "m64n16k16.f32.f16.f16", D8 ", %8, %9, never, 1, 1, 0, 0")
    WGMMA("half", "m64n32k16.f16.f16.f16", D8 ", %8, %9, never, 1, 1, 0, 0")
    fill_tile(0x3F800000, 0x80601FFF);
    WGMMA("TF32", "m64n16k8.f32.tf32.tf32", D8 ", %8, %9, never, 1, 1")
    fill_tile(0x38383838, 0x86868686);
    WGMMA("FP8", "m64n16k32.f32.e4m3.e5m2", D8 ", %8, %9, never, 1, 1")
    WGMMA("FP8 in registers", "m64n16k32.f32.e4m3.e4m3", D8 ", " IN_REGISTERS ", %9, never, 1, 1")
    fill_tile(0, ~0u);
    WGMMA("bytes", "m64n16k32.s32.s8.u8", D8 ", %8, %9, never")
}

// ---- Clusters

__device__ void meet_cluster() {
    asm volatile("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;" ::: "memory");
}

__device__ unsigned in_block(unsigned address, unsigned rank) {
    asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(rank));
    return address;
}

// Each block reads from the next of its cluster, and sends a word to the one before.
__global__ void neighbours(unsigned *out) {
    namespace cg = cooperative_groups;
    __shared__ unsigned own, sent, total;
    const cg::cluster_group cluster = cg::this_cluster();
    const unsigned rank = cluster.block_rank(), size = cluster.num_blocks(),
                   mbarrier = mbarrier_of_block();
    unsigned *results = out + 16 * (blockIdx.y * gridDim.x + blockIdx.x);
    own = blockIdx.y * 10 + blockIdx.x, total = 0;
    set_up(mbarrier, 2);
    asm volatile("fence.mbarrier_init.release.cluster;");
    cluster.sync();
    results[0] = *cluster.map_shared_rank(&own, (int)((rank + 1) % size));
    atomicAdd(cluster.map_shared_rank(&total, 0), own);
    const unsigned before = (rank + size - 1) % size;
    expect(mbarrier, 4);
    asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.u32 [%0], %1, [%2];"
                 "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%2];" ::"r"(
                     in_block(shared_address(&sent), before)),
                 "r"(own + 100), "r"(in_block(mbarrier, before))
                 : "memory");
    wait_for(mbarrier, 0);
    results[1] = sent;
    asm volatile("mov.u32 %0, %%clusterid.x; mov.u32 %1, %%nclusterid.y; mov.u32 %2, "
                 "%%cluster_ctaid.y; mov.u32 %3, %%cluster_nctaid.x;"
                 "mov.u32 %4, %%cluster_ctarank; mov.u32 %5, %%cluster_nctarank; "
                 "getctarank.shared::cluster.u32 %6, %7;"
                 : "=r"(results[2]), "=r"(results[3]), "=r"(results[4]), "=r"(results[5]),
                   "=r"(results[6]), "=r"(results[7]), "=r"(results[8])
                 : "r"(in_block(mbarrier, before)));
    meet_cluster();
    results[9] = total;
}

__global__ void __cluster_dims__(2, 1, 1) multicast(const unsigned *words) {
    const unsigned tile = fill_tile(0, 0), mbarrier = mbarrier_of_block();
    set_up(mbarrier, 1);
    meet_cluster();
    if (threadIdx.x == 0) expect(mbarrier, 2048);
    if (threadIdx.x == 0)
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::"
                     "cluster [%0], [%1], 1024, [%2], %3;" ::"r"(tile + 1024 * blockIdx.x),
                     "l"(words + 1000 * blockIdx.x), "r"(mbarrier), "h"((unsigned short)3)
                     : "memory");
    wait_for(mbarrier, 0);
    if (blockIdx.x == 1) show_words("multicast", tile_of_block(), TILE_WORDS);
    meet_cluster();
}

static cudaError_t launch_in_clusters(dim3 grid, unsigned wide, unsigned high, unsigned *words) {
    cudaLaunchAttribute attributes[2] = {};
    attributes[0].id = cudaLaunchAttributeClusterDimension;
    attributes[0].val.clusterDim = {wide, high, 1};
    attributes[1].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    const cudaLaunchConfig_t config = {grid, 1, 0, 0, attributes, 2};
    const cudaError_t error = cudaLaunchKernelEx(&config, neighbours, words);
    cudaGetLastError();
    return error;
}

static void run_clusters(unsigned *words) {
    unsigned results[16][16];
    multicast<<<2, 128>>>(words);
    cudaDeviceSynchronize();
    printf("%s\n", cudaGetErrorName(launch_in_clusters(dim3(3, 4), 2, 2, words)));
    printf("%s\n", cudaGetErrorName(launch_in_clusters(dim3(4, 4), 4, 4, words)));
    printf("%s\n", cudaGetErrorName(launch_in_clusters(dim3(4, 4), 2, 2, words)));
    cudaMemcpy(results, words, sizeof results, cudaMemcpyDeviceToHost);
    for (const unsigned *block : results)
        for (int i = 0; i < 10; i++)
            printf("%u%c", block[i], i < 9 ? ' ' : '\n');
}

int main() {
    static unsigned first_words[TENSOR_WORDS], *words;
    for (unsigned i = 0; i < TENSOR_WORDS; i++)
        first_words[i] = mix(~i);
    cudaMalloc(&words, sizeof first_words);
    cudaMemcpy(words, first_words, sizeof first_words, cudaMemcpyHostToDevice);
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("%d.%d, with %zu bytes for a block\n", device.major, device.minor,
           device.sharedMemPerBlockOptin);

    phases<<<1, 1>>>(words);
    named_barriers<<<1, 128>>>();
    plain_bulk_copies<<<1, 128>>>(words);
    show_tensor<<<1, 128>>>(words);
    layouts<<<1, 128>>>();
    types<<<1, 128>>>();
    cudaDeviceSynchronize();
    run_clusters(words);
    copy_boxes(words);
    return cudaFree(words);
}
