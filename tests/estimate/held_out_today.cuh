// Today's kernels that are set aside to measure the model's accuracy. Never fit the model to these.
#pragma once
#include "fitted_products.cuh"

// ---- Register tiles. Both factors have a row for each k.

template <int TM>
static __device__ void add_outer(float (&sums)[TM][4], const float *down, float4 v) {
#pragma unroll
    for (int i = 0; i < TM; i++) {
        sums[i][0] += down[i] * v.x, sums[i][1] += down[i] * v.y;
        sums[i][2] += down[i] * v.z, sums[i][3] += down[i] * v.w;
    }
}

template <int TM> static __device__ void store_patch(float (&sums)[TM][4], float *out, int n) {
    for (int i = 0; i < TM; i++)
        *(float4 *)&out[(thread_y() * TM + i) * n + thread_x() * 4] =
            make_float4(sums[i][0], sums[i][1], sums[i][2], sums[i][3]);
}

__global__ void outer_from_global(const float4 *left, const float4 *right, float *out, int n) {
    float sums[4][4] = {};
    for (int k = 0; k < n; k++) {
        const float4 four = left[k * (n / 4) + thread_y()];
        const float down[] = {four.x, four.y, four.z, four.w};
        add_outer(sums, down, right[k * (n / 4) + thread_x()]);
    }
    store_patch(sums, out, n);
}

template <int TM>
__global__ void outer_from_shared(const float *left, const float4 *right, float *out, int n) {
    __shared__ float rows[16][16 * TM];
    __shared__ float4 columns[16][16];
    float sums[TM][4] = {};
    for (int first = threadIdx.y; first < n; first += 16) {
        for (int i = 0; i < TM; i++)
            rows[threadIdx.y][16 * i + threadIdx.x] =
                left[first * n + (blockIdx.y * TM + i) * 16 + threadIdx.x];
        columns[threadIdx.y][threadIdx.x] = right[first * (n / 4) + thread_x()];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            add_outer(sums, &rows[k][threadIdx.y * TM], columns[k][threadIdx.x]);
        __syncthreads();
    }
    store_patch(sums, out, n);
}

// The shortest path of two steps: a product with min for + and + for *.
template <int EACH> __global__ void two_steps(const float *lengths, float *out, int n) {
    __shared__ float from[16 * EACH][16], to[16][16 * EACH];
    const int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 16 * EACH,
              left = blockIdx.x * 16 * EACH;
    float best[EACH][EACH] = {};
    for (int first = 0; first < n; first += 16) {
        for (int i = 0; i < EACH; i++) {
            from[y + 16 * i][x] = -lengths[(top + y + 16 * i) * n + first + x];
            to[y][x + 16 * i] = lengths[(first + y) * n + left + x + 16 * i];
        }
        __syncthreads();
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < EACH; i++)
                for (int j = 0; j < EACH; j++)
                    best[i][j] = fminf(best[i][j], from[y + 16 * i][k] + to[k][x + 16 * j]);
        __syncthreads();
    }
    for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++)
            out[(top + y + 16 * i) * n + left + x + 16 * j] = best[i][j];
}

// ---- wmma

typedef wmma::fragment<wmma::accumulator, 16, 16, 16, float> Accumulator;

// X' X for a tall X of 64 columns. Each warp has some rows, and a strip of the result.
__global__ void gram(const half *x, float *partial, int rows_each) {
    const int strip = threadIdx.x / 32 * 16;
    Accumulator sums[4];
    for (int i = 0; i < 4; i++)
        wmma::fill_fragment(sums[i], 0);
    x += blockIdx.x * rows_each * 64;
    for (int row = 0; row < rows_each; row += 16) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::col_major> turned;
        wmma::load_matrix_sync(turned, &x[row * 64 + strip], 64);
        for (int i = 0; i < 4; i++) {
            wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> plain;
            wmma::load_matrix_sync(plain, &x[row * 64 + 16 * i], 64);
            wmma::mma_sync(sums[i], turned, plain, sums[i]);
        }
    }
    for (int i = 0; i < 4; i++)
        wmma::store_matrix_sync(&partial[(blockIdx.x * 64 + strip) * 64 + 16 * i], sums[i], 64,
                                wmma::mem_row_major);
}

// A small network, 64 wide, whose layers all have the same weights. A warp has 16 samples.
template <int PITCH>
__global__ void network_by_wmma(const half *samples, const half *weights, half *out, int layers) {
    __shared__ __align__(32) half matrix[64][PITCH], values[64][PITCH];
    const int top = threadIdx.x / 32 * 16;
    for (int i = 0; i < 4; i++) {
        const int row = i * 16 + threadIdx.x / 8, column = threadIdx.x % 8 * 8;
        *(uint4 *)&matrix[row][column] = *(const uint4 *)&weights[row * 64 + column];
        *(uint4 *)&values[row][column] =
            *(const uint4 *)&samples[(blockIdx.x * 64 + row) * 64 + column];
    }
    __syncthreads();
    for (int layer = 0; layer < layers; layer++) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> in[4];
        for (int k = 0; k < 4; k++)
            wmma::load_matrix_sync(in[k], &values[top][16 * k], PITCH);
        __syncwarp();
        for (int left = 0; left < 64; left += 16) {
            wmma::fragment<wmma::accumulator, 16, 16, 16, half> sums;
            wmma::fill_fragment(sums, half(0.f));
            for (int k = 0; k < 4; k++) {
                wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> part;
                wmma::load_matrix_sync(part, &matrix[left][16 * k], PITCH);
                wmma::mma_sync(sums, in[k], part, sums);
            }
            for (int i = 0; i < sums.num_elements; i++)
                sums.x[i] *= half(0.03f);
            wmma::store_matrix_sync(&values[top][left], sums, PITCH, wmma::mem_row_major);
        }
        __syncwarp();
    }
    out[thread_x()] = values[top + threadIdx.x % 16][threadIdx.x % 32];
}

// ---- The same network by mma.sync and by wgmma, with its values in registers

template <bool BY_WGMMA>
__global__ void __launch_bounds__(WARPGROUP)
    network_in_registers(const uint4 *samples, const bf16 *weights, uint4 *out, int layers) {
    __shared__ Tile<64> matrix;
    fill(matrix, weights, 64);
    __syncthreads();
    Fragment in[4];
    for (int k = 0; k < 4; k++) {
        const uint4 bits = samples[(blockIdx.x * 4 + k) * WARPGROUP + threadIdx.x];
        in[k] = {{bits.x, bits.y, bits.z, bits.w}};
    }
    for (int layer = 0; layer < layers; layer++) {
        Sums<64> sums = {};
        if (BY_WGMMA) wgmma_begin();
#pragma unroll
        for (int k = 0; k < 4; k++) {
            if (BY_WGMMA) wgmma(sums, in[k], descriptor(matrix, 16 * k, 0));
            for (int left = 0; !BY_WGMMA && left < 64; left += 16)
                multiply_add(sums, left, in[k], load_b_transposed(matrix, left, 16 * k));
        }
        if (BY_WGMMA) wgmma_commit(), wgmma_wait<0>(), pin(sums);
        for (int i = 0; i < 32; i++)
            sums.pieces[i / 4][i % 4] *= 0.03f;
        for (int k = 0; k < 4; k++)
            in[k] = fragment_of(sums, 16 * k);
    }
    out[thread_x()] = make_uint4(in[0].pairs[0], in[1].pairs[1], in[2].pairs[2], in[3].pairs[3]);
}

// ---- A wide layer: 1,024 rows times the transpose of 4,096, with k = 4,096

// Four warps of 32 x 32, and STAGES buffers for cp.async.
template <int STAGES>
__global__ void __launch_bounds__(128)
    layer_by_mma(const bf16 *x, const bf16 *weights, float *out) {
    __shared__ Tile<64> rows[STAGES], columns[STAGES];
    const int y = threadIdx.x / 64 * 32, left = threadIdx.x / 32 % 2 * 32;
    const int row = threadIdx.x / 8, column = threadIdx.x % 8 * 8;
    x += (blockIdx.y * 64 + row) * SIDE + column;
    weights += (blockIdx.x * 64 + row) * SIDE + column;
    Sums<32> sums[2] = {};
    for (int turn = 1 - STAGES; turn < SIDE / 64; turn++) {
        const int next = turn + STAGES - 1;
        for (int i = 0; next < SIDE / 64 && i < 64; i += 16) {
            cp_async(rows[next % STAGES].at(row + i, column), &x[i * SIDE + next * 64], true);
            cp_async(columns[next % STAGES].at(row + i, column), &weights[i * SIDE + next * 64],
                     true);
        }
        cp_async_commit();
        if (turn < 0) continue;
        cp_async_wait<STAGES - 1>();
        __syncthreads();
        for (int k = 0; k < 64; k += 16) {
            const Fragment down[] = {load_a(rows[turn % STAGES], y, k),
                                     load_a(rows[turn % STAGES], y + 16, k)};
            for (int j = 0; j < 32; j += 16) {
                const Fragment across = load_b(columns[turn % STAGES], left + j, k);
                multiply_add(sums[0], j, down[0], across);
                multiply_add(sums[1], j, down[1], across);
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < 2; i++)
        store_floats(sums[i], &out[(blockIdx.y * 64 + y + 16 * i) * SIDE + blockIdx.x * 64 + left],
                     SIDE);
}

// One buffer, which TMA fills while the block waits.
template <int GROUPS, int COLUMNS>
__global__ void __launch_bounds__(GROUPS *WARPGROUP)
    layer_by_tma(const __grid_constant__ CUtensorMap x, const __grid_constant__ CUtensorMap weights,
                 float *out) {
    __shared__ Tile<64> rows[GROUPS];
    __shared__ Tile<COLUMNS> columns;
    __shared__ MBarrier full;
    const int top = blockIdx.y * 64 * GROUPS, left = blockIdx.x * COLUMNS;
    if (threadIdx.x == 0) full.init(1);
    Sums<COLUMNS> sums = {};
    for (int turn = 0; turn < SIDE / 64; turn++) {
        __syncthreads();
        if (threadIdx.x == 0) {
            full.arrive_and_expect(sizeof rows + sizeof columns);
            for (int i = 0; i < GROUPS; i++)
                load_tile(rows[i], x, {top + 64 * i, turn * 64, 0}, full);
            load_tile(columns, weights, {left, turn * 64, 0}, full);
        }
        full.wait(turn);
        multiply_tiles(sums, rows[threadIdx.x / WARPGROUP], columns, true);
    }
    store_floats(sums, &out[(top + threadIdx.x / 32 * 16) * SIDE + left], SIDE);
}

template <int GROUPS, int COLUMNS> static void launch_layer_by_tma() {
    static const CUtensorMap x = tensor_map(bfloats, 1, 1024, SIDE, SIDE, 64),
                             weights = tensor_map(other_bfloats, 1, SIDE, SIDE, SIDE, COLUMNS);
    layer_by_tma<GROUPS, COLUMNS>
        <<<dim3(SIDE / COLUMNS, 16 / GROUPS), GROUPS * WARPGROUP>>>(x, weights, c);
}

// ---- Halves

// One query's score with each key of 128 halves.
template <int LANES> __global__ void key_scores(const half2 *keys, const half2 *query, float *out) {
    const int key = thread_x() / LANES;
    float sum = 0;
    for (int i = threadIdx.x % LANES; i < 64; i += LANES) {
        const float2 product = __half22float2(__hmul2(keys[key * 64 + i], query[i]));
        sum += product.x + product.y;
    }
    if (LANES > 1) sum = warp_sum(sum);
    if (threadIdx.x % LANES == 0) out[key] = sum;
}

// The mean of 32 rows of a table, which are picked at random.
__global__ void embedding_bag(const half2 *table, const int *picks, half2 *out) {
    half2 sum = __float2half2_rn(0);
    for (int i = 0; i < 32; i++)
        sum += table[picks[blockIdx.x * 32 + i] % 65536 * 128 + threadIdx.x];
    out[thread_x()] = sum * __float2half2_rn(1 / 32.f);
}

// Each channel of 2,048 is filtered over its last four times.
__global__ void causal_filter(const bf16 *x, const bf16 *taps, bf16 *out) {
    const int i = thread_x();
    float sum = 0;
    for (int back = 0; back < 4; back++)
        if (i >= back * 2048)
            sum += (float)x[i - back * 2048] * (float)taps[back * 2048 + i % 2048];
    out[i] = sum;
}
__global__ void causal_filter_by_runs(const __nv_bfloat162 *x, const __nv_bfloat162 *taps,
                                      __nv_bfloat162 *out) {
    const int channel = thread_x(), start = blockIdx.y * 32;
    __nv_bfloat162 own[4], last[4] = {};
    for (int back = 0; back < 4; back++) {
        own[back] = taps[back * 1024 + channel];
        if (start > back) last[back] = x[(start - 1 - back) * 1024 + channel];
    }
    for (int time = start; time < start + 32; time++) {
        last[3] = last[2], last[2] = last[1], last[1] = last[0];
        last[0] = x[time * 1024 + channel];
        out[time * 1024 + channel] =
            own[0] * last[0] + own[1] * last[1] + own[2] * last[2] + own[3] * last[3];
    }
}

// Rows of 256 become bytes, with a scale each.
__global__ void to_bytes(const half *x, signed char *out, float *scales) {
    const int row = thread_x() / 32 * 256 + threadIdx.x % 32;
    float values[8], most = 1e-6f;
    for (int i = 0; i < 8; i++)
        most = fmaxf(most, fabsf(values[i] = __half2float(x[row + 32 * i])));
    for (int gap = 16; gap > 0; gap /= 2)
        most = fmaxf(most, __shfl_xor_sync(~0u, most, gap));
    for (int i = 0; i < 8; i++)
        out[row + 32 * i] = (signed char)rintf(values[i] * (127 / most));
    if (threadIdx.x % 32 == 0) scales[thread_x() / 32] = most;
}

__global__ void adam(float *weights, const half *gradients, __nv_bfloat162 *moments, int n) {
    for (int i = thread_x(); i < n; i += all_threads()) {
        const float gradient = gradients[i];
        float2 both = __bfloat1622float2(moments[i]);
        both = {0.9f * both.x + 0.1f * gradient, 0.99f * both.y + 0.01f * gradient * gradient};
        weights[i] -= 1e-3f * both.x / (sqrtf(both.y) + 1e-8f);
        moments[i] = __float22bfloat162_rn(both);
    }
}

static void measure_held_out_today() {
    typedef __nv_bfloat162 Pair;
    const int n = 2560;
    MEASURE(
        outer, global,
        outer_from_global<<<dim3(n / 64, n / 64), dim3(16, 16)>>>((float4 *)a, (float4 *)b, c, n));
    MEASURE(outer, one_by_four,
            outer_from_shared<1><<<dim3(n / 64, n / 16), dim3(16, 16)>>>(a, (float4 *)b, c, n));
    MEASURE(outer, ten_by_four,
            outer_from_shared<10><<<dim3(n / 64, n / 160), dim3(16, 16)>>>(a, (float4 *)b, c, n));
    MEASURE(paths, singly, two_steps<1><<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, c, n));
    MEASURE(paths, five_by_five, two_steps<5><<<dim3(n / 80, n / 80), dim3(16, 16)>>>(a, c, n));
    MEASURE(gram, long_runs, gram<<<128, 128>>>(halves, c, N / 64 / 128));
    MEASURE(gram, short_runs, gram<<<1024, 128>>>(halves, c, N / 64 / 1024));
    MEASURE(network, wmma_unpadded,
            network_by_wmma<64><<<4096, 128>>>(halves, other_halves, (half *)c, 32));
    MEASURE(network, wmma_padded,
            network_by_wmma<72><<<4096, 128>>>(halves, other_halves, (half *)c, 32));
    MEASURE(network, mma,
            network_in_registers<false>
            <<<4096, 128>>>((uint4 *)bfloats, other_bfloats, (uint4 *)c, 32));
    MEASURE(network, wgmma,
            network_in_registers<true>
            <<<4096, 128>>>((uint4 *)bfloats, other_bfloats, (uint4 *)c, 32));
    MEASURE(layer, mma_one_stage,
            layer_by_mma<1><<<dim3(64, 16), 128>>>(bfloats, other_bfloats, c));
    MEASURE(layer, mma_three_stages,
            layer_by_mma<3><<<dim3(64, 16), 128>>>(bfloats, other_bfloats, c));
    MEASURE(layer, wgmma_narrow, launch_layer_by_tma<1, 32>());
    MEASURE(layer, wgmma_square, launch_layer_by_tma<1, 64>());
    MEASURE(layer, wgmma_large, launch_layer_by_tma<2, 128>());
    MEASURE(keys, threads,
            key_scores<1><<<N / 128 / 256, 256>>>((half2 *)halves, (half2 *)other_halves, c));
    MEASURE(keys, warps,
            key_scores<32><<<N / 128 / 8, 256>>>((half2 *)halves, (half2 *)other_halves, c));
    MEASURE(bag, blocks, embedding_bag<<<16384, 128>>>((half2 *)halves, keys, (half2 *)c));
    MEASURE(filter, singly, causal_filter<<<N / 256, 256>>>(bfloats, other_bfloats, (bf16 *)c));
    MEASURE(filter, runs,
            causal_filter_by_runs<<<dim3(4, 256), 256>>>((Pair *)bfloats, (Pair *)other_bfloats,
                                                         (Pair *)c));
    MEASURE(bytes, warps, to_bytes<<<N / 256 / 8, 256>>>(halves, (signed char *)c, b));
    HANDLE_ERROR(cudaMemset(c, 0, N * sizeof(float)));
    MEASURE(adam, strided, adam<<<1056, 256>>>(a, halves, (Pair *)c, N));
}
