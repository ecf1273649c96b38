// matmul on the tensor cores. Advanced, and safe to skip.
#pragma once

#include <cuda_pipeline.h>
#include <mma.h>

#include "kernels.cuh"

// ---- tensor
// A tensor core multiplies two 16 x 16 tiles of halves at once, for a whole warp, and adds in
// floats. A half keeps 11 bits where a float keeps 24, so this step stands beside the ladder.

namespace wmma = nvcuda::wmma;

enum { SQUARE = 128, SLICE = 32, PIECE = 16, TENSOR_THREADS = 256 };

// The copies in halves are padded with zeros to whole tiles, so that loading them needs no guards.
static Sizes padded(Sizes s) {
    return {(int)blocks_for(s.m, SQUARE) * SQUARE, (int)blocks_for(s.n, SQUARE) * SQUARE,
            (int)blocks_for(s.k, SLICE) * SLICE};
}

static size_t bytes_of_halves(Sizes s) {
    return sizeof(half) * padded(s).k * ((size_t)padded(s).m + padded(s).n);
}

static __global__ void to_halves(const float *matrix, int rows, int columns, half2 *out,
                                 int pairs) {
    const int row = blockIdx.x;
    for (int pair = threadIdx.x; pair < pairs; pair += blockDim.x)
        out[(size_t)row * pairs + pair] =
            __floats2half2_rn(element(matrix, rows, columns, row, 2 * pair),
                              element(matrix, rows, columns, row, 2 * pair + 1));
}

struct __align__(32) HalfTiles {
    half a[SQUARE][SLICE + 8], b[SLICE][SQUARE + 8]; // padded against bank conflicts
};

static __device__ void fetch_halves(HalfTiles *tiles, const half *a, const half *b, Sizes room,
                                    int first) {
    for (int i = 8 * threadIdx.x; i < SQUARE * SLICE; i += 8 * TENSOR_THREADS) {
        __pipeline_memcpy_async(
            &tiles->a[i / SLICE][i % SLICE],
            &a[(size_t)(blockIdx.y * SQUARE + i / SLICE) * room.k + first + i % SLICE], 16);
        __pipeline_memcpy_async(
            &tiles->b[i / SQUARE][i % SQUARE],
            &b[(size_t)(first + i / SQUARE) * room.n + blockIdx.x * SQUARE + i % SQUARE], 16);
    }
    __pipeline_commit();
}

// Each of the 8 warps has 4 x 2 pieces of the block's square.
static __global__ void __launch_bounds__(TENSOR_THREADS)
    matmul_tensor(const half *a, const half *b, float *c, Sizes s, Sizes room) {
    __shared__ HalfTiles tiles[2];
    __shared__ __align__(32) float results[TENSOR_THREADS / 32][PIECE * PIECE];
    const int warp = threadIdx.x / 32, x = warp % 4 * 2 * PIECE, y = warp / 4 * 4 * PIECE;
    wmma::fragment<wmma::matrix_a, PIECE, PIECE, PIECE, half, wmma::row_major> from_a;
    wmma::fragment<wmma::matrix_b, PIECE, PIECE, PIECE, half, wmma::row_major> from_b[2];
    wmma::fragment<wmma::accumulator, PIECE, PIECE, PIECE, float> sums[4][2];
    for (int i = 0; i < 8; i++)
        wmma::fill_fragment(sums[i / 2][i % 2], 0.0f);

    fetch_halves(&tiles[0], a, b, room, 0);
    for (int first = 0, turn = 0; first < room.k; first += SLICE, turn ^= 1) {
        __pipeline_wait_prior(0);
        __syncthreads();
        if (first + SLICE < room.k) fetch_halves(&tiles[turn ^ 1], a, b, room, first + SLICE);
        for (int k = 0; k < SLICE; k += PIECE) {
            for (int j = 0; j < 2; j++)
                wmma::load_matrix_sync(from_b[j], &tiles[turn].b[k][x + j * PIECE], SQUARE + 8);
            for (int i = 0; i < 4; i++) {
                wmma::load_matrix_sync(from_a, &tiles[turn].a[y + i * PIECE][k], SLICE + 8);
                for (int j = 0; j < 2; j++)
                    wmma::mma_sync(sums[i][j], from_a, from_b[j], sums[i][j]);
            }
        }
    }

    // A fragment can only be stored whole, so it goes through shared memory to meet the guards.
#pragma unroll
    for (int i = 0; i < 8; i++) {
        wmma::store_matrix_sync(results[warp], sums[i / 2][i % 2], PIECE, wmma::mem_row_major);
        __syncwarp();
        for (int e = threadIdx.x % 32; e < PIECE * PIECE; e += 32)
            store(c, s, blockIdx.y * SQUARE + y + i / 2 * PIECE + e / PIECE,
                  blockIdx.x * SQUARE + x + i % 2 * PIECE + e % PIECE, results[warp][e]);
        __syncwarp();
    }
}

static void launch_tensor(Job *job) {
    const Sizes s = job->sizes, room = padded(s);
    half *a = (half *)job->halves, *b = a + (size_t)room.m * room.k;
    to_halves<<<room.m, 256>>>(job->a, s.m, s.k, (half2 *)a, room.k / 2);
    to_halves<<<room.k, 256>>>(job->b, s.k, s.n, (half2 *)b, room.n / 2);
    matmul_tensor<<<dim3(room.n / SQUARE, room.m / SQUARE), TENSOR_THREADS>>>(a, b, job->c, s,
                                                                              room);
    HANDLE_ERROR(cudaGetLastError());
}
