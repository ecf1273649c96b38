// Cooperative groups, small floats, tensor cores, and the rarer intrinsics.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "common/book.h"

namespace cg = cooperative_groups;
using namespace nvcuda;

#define SHOW(value) printf("%s = %.9g\n", #value, (double)(value))
#define IN_THREAD_45(value)                                                                        \
    do {                                                                                           \
        const double found = (double)(value);                                                      \
        if (threadIdx.x == 45) printf("%s = %.9g\n", #value, found);                               \
    } while (0)

__global__ void groups(const int *numbers) {
    __shared__ int staged[64];
    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<8>(block);
    const int own = (int)block.thread_rank();
    cg::memcpy_async(block, staged, numbers, sizeof staged);
    cg::wait(block);
    IN_THREAD_45(staged[63 - own]);
    IN_THREAD_45(100 * tile.meta_group_size() + 10 * tile.meta_group_rank() + tile.thread_rank());
    IN_THREAD_45(tile.shfl(own, 2));
    IN_THREAD_45(tile.shfl_down(own, 2) + 100 * tile.shfl_down(own, 3));
    IN_THREAD_45(tile.shfl_up(own, 5) + 100 * tile.shfl_xor(own, 1));
    IN_THREAD_45(tile.ballot(own % 2));
    IN_THREAD_45(cg::reduce(tile, own, cg::plus<int>()));
    IN_THREAD_45(cg::reduce(tile, (float)own, cg::greater<float>()));
    IN_THREAD_45(cg::inclusive_scan(tile, own) + 1000 * cg::exclusive_scan(tile, 1));
    IN_THREAD_45(cg::tiled_partition(block, 4).thread_rank());
    const cg::coalesced_group thirds =
        cg::labeled_partition(cg::tiled_partition<32>(block), own % 3);
    IN_THREAD_45(100 * thirds.size() + thirds.thread_rank());
    IN_THREAD_45(cg::reduce(thirds, own, cg::plus<int>()));
}

__global__ void whole_grid(int *numbers) {
    const cg::grid_group grid = cg::this_grid();
    numbers[grid.thread_rank()] = (int)grid.size();
    grid.sync();
    if (grid.thread_rank() == 0) SHOW(numbers[grid.size() - 1]);
}

__global__ void small_floats(half *total) {
    const half third = __float2half(1.0f / 3), big = __float2half(2049);
    const half2 pair = __floats2half2_rn(1.5f, -3);
    SHOW(__half_as_ushort(third));
    SHOW(__half2float(big));
    SHOW(__half2float(big + third * big));
    SHOW(__half2float(__hfma(third, big, third)));
    SHOW(__half_as_ushort(__float2half(65520)) + __half_as_ushort(__float2half(1e-7f)));
    SHOW(__high2float(__hfma2(pair, pair, pair)) + __low2float(pair - __half2half2(third)));
    SHOW(__bfloat162float(__float2bfloat16(3.14159f)));
    SHOW(__bfloat162float(__hmul(__float2bfloat16(257), __float2bfloat16(1e30f))));
    *total = third;
    atomicAdd(total, third);
    SHOW(__half2float(*total));
}

__global__ void tensor_cores() {
    __shared__ __align__(32) half left[16][16], right[16][16];
    __shared__ __align__(32) float product[16][16];
    for (int i = threadIdx.x; i < 256; i += 32) {
        left[i / 16][i % 16] = __int2half_rn(i % 7);
        right[i / 16][i % 16] = __int2half_rn(i % 5 - 1);
    }
    __syncwarp();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
    wmma::load_matrix_sync(a, left[0], 16);
    wmma::load_matrix_sync(b, right[0], 16);
    wmma::fill_fragment(c, 0.5f);
    wmma::mma_sync(c, a, b, c);
    for (int i = 0; i < c.num_elements; i++)
        c.x[i] *= 2;
    wmma::store_matrix_sync(product[0], c, 16, wmma::mem_col_major);
    __syncwarp();
    if (threadIdx.x == 0) printf("%g %g %g\n", product[0][1], product[1][0], product[15][9]);
}

__global__ void intrinsics(float one) {
    SHOW(__fadd_ru(one, 1e-10f) - __fadd_rd(one, -1e-10f));
    SHOW(__fdiv_rz(-one, 3));
    SHOW(__int2float_rz(16777219) + (double)__float2ll_ru(2.5f * one));
    SHOW(__double2int_rn(1e20 * one) + (double)__float2uint_rz(-one));
    SHOW(__dp4a(0x01FF0203, 0x04050607, 1));
    SHOW(__vabsdiffu4(0x10FF0203, 0x20010801));
    SHOW(__fns(0xF0F0, 0, 6));
    SHOW(__hiloint2double(__double2hiint(2.5), 0));
    SHOW(rintf(1e4f * erfinvf(0.9f * one)) + rint(1e4 * normcdfinv(1e-6)));
}

int main() {
    int values[64], *numbers;
    for (int i = 0; i < 64; i++)
        values[i] = i * i;
    HANDLE_ERROR(cudaMalloc(&numbers, sizeof values));
    HANDLE_ERROR(cudaMemcpy(numbers, values, sizeof values, cudaMemcpyHostToDevice));
    groups<<<1, 64>>>(numbers);
    void *arguments[] = {&numbers};
    HANDLE_ERROR(cudaLaunchCooperativeKernel((void *)whole_grid, 4, 16, arguments));
    small_floats<<<1, 1>>>((half *)numbers);
    tensor_cores<<<1, 32>>>();
    intrinsics<<<1, 1>>>(1);
    HANDLE_ERROR(cudaDeviceSynchronize());
}
