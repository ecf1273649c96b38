// Kernels that are set aside to measure the model's accuracy. Never fit the model to these.
#pragma once
#include "corpus.cuh"

__global__ void saxpy_strided(float scale, const float *x, float *y, int n) {
    for (int i = thread_x(); i < n; i += all_threads())
        y[i] = scale * x[i] + y[i];
}
__global__ void saxpy_chunks(float scale, const float *x, float *y, int chunk) {
    for (int i = 0; i < chunk; i++)
        y[thread_x() * chunk + i] += scale * x[thread_x() * chunk + i];
}

template <bool BY_TREE> __global__ void dot(const float *x, const float *y, float *total, int n) {
    float sum = 0;
    for (int i = thread_x(); i < n; i += all_threads())
        sum += x[i] * y[i];
    if (BY_TREE) sum = block_sum(sum);
    if (!BY_TREE || threadIdx.x == 0) atomicAdd(total, sum);
}

template <int THREADS>
__global__ void matrix_by_vector(const float *matrix, const float *x, float *y, int n) {
    const int row = thread_x() / THREADS, lane = thread_x() % THREADS;
    float sum = 0;
    for (int i = lane; i < n; i += THREADS)
        sum += matrix[row * n + i] * x[i];
    if (THREADS > 1) sum = THREADS == 32 ? warp_sum(sum) : block_sum(sum);
    if (lane == 0) y[row] = sum;
}

template <bool BY_ROWS> __global__ void blur(const float *in, float *out, int n) {
    const int x = BY_ROWS ? thread_x() : thread_y(), y = BY_ROWS ? thread_y() : thread_x();
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += in[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
    out[y * n + x] = sum / 25;
}
__global__ void blur_tiled(const float *in, float *out, int n) {
    __shared__ float tile[20][20];
    for (int i = threadIdx.y * 16 + threadIdx.x; i < 400; i += 256) {
        const int x = (int)blockIdx.x * 16 + i % 20 - 2, y = (int)blockIdx.y * 16 + i / 20 - 2;
        tile[i / 20][i % 20] = x >= 0 && x < n && y >= 0 && y < n ? in[y * n + x] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
            sum += tile[threadIdx.y + dy][threadIdx.x + dx];
    out[thread_y() * n + thread_x()] = sum / 25;
}

template <class Real>
__global__ void price_options(const float *stock, const float *years, float *call, int n) {
    for (int i = thread_x(); i < n; i += all_threads()) {
        const Real s = stock[i] + 1, t = years[i] + 1, rate = 0.02f, spread = sqrt(t) * 0.3f;
        const Real d = (log(s / 1.5f) + (rate + 0.045f) * t) / spread;
        call[i] = (float)(s * (1 + erf(d * 0.7071f)) / 2 -
                          exp(-rate * t) * 0.75f * (1 + erf((d - spread) * 0.7071f)));
    }
}

template <bool IS_FAST> static __device__ void attract(float4 own, float4 other, float3 &pull) {
    const float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
    const float square = dx * dx + dy * dy + dz * dz + 0.01f;
    const float inverse = IS_FAST ? rsqrtf(square) : 1 / sqrtf(square);
    const float strength = other.w * inverse * inverse * inverse;
    pull.x += dx * strength;
    pull.y += dy * strength;
    pull.z += dz * strength;
}
template <bool IS_FAST> __global__ void gravity(const float4 *bodies, float3 *pulls, int n) {
    const float4 own = bodies[thread_x()];
    float3 pull = {0, 0, 0};
    for (int i = 0; i < n; i++)
        attract<IS_FAST>(own, bodies[i], pull);
    pulls[thread_x()] = pull;
}
__global__ void gravity_tiled(const float4 *bodies, float3 *pulls, int n) {
    __shared__ float4 tile[256];
    const float4 own = bodies[thread_x()];
    float3 pull = {0, 0, 0};
    for (int start = 0; start < n; start += 256) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int i = 0; i < 256; i++)
            attract<true>(own, tile[i], pull);
        __syncthreads();
    }
    pulls[thread_x()] = pull;
}

template <int THREADS> static __device__ float row_sum(float value) {
    return THREADS == 1 ? value : THREADS == 32 ? warp_sum(value) : block_sum(value);
}
template <int THREADS>
__global__ void layer_norm(const float *in, const float *gain, float *out, int n) {
    const int start = thread_x() / THREADS * n, lane = thread_x() % THREADS;
    float sum = 0, squares = 0;
    for (int i = lane; i < n; i += THREADS)
        sum += in[start + i];
    const float mean = row_sum<THREADS>(sum) / (float)n;
    for (int i = lane; i < n; i += THREADS)
        squares += (in[start + i] - mean) * (in[start + i] - mean);
    const float scale = rsqrtf(row_sum<THREADS>(squares) / (float)n + 1e-5f);
    for (int i = lane; i < n; i += THREADS)
        out[start + i] = (in[start + i] - mean) * scale * gain[i];
}

template <bool BY_ROWS> __global__ void grey(const unsigned char *rgb, unsigned char *out, int n) {
    const int i = BY_ROWS ? thread_y() * n + thread_x() : thread_x() * n + thread_y(), at = 3 * i;
    out[i] = (unsigned char)(0.21f * (float)rgb[at] + 0.72f * (float)rgb[at + 1] +
                             0.07f * (float)rgb[at + 2]);
}
__global__ void grey_vectors(const uchar4 *rgba, unsigned char *out) {
    const uchar4 pixel = rgba[thread_x()];
    out[thread_x()] = (54 * pixel.x + 183 * pixel.y + 19 * pixel.z) >> 8;
}

const int CENTRES = 32, FEATURES = 16;
enum Layout { BY_POINTS, BY_FEATURES, STAGED };
template <Layout HOW>
__global__ void nearest_centre(const float *points, const float *centres, int *nearest,
                               int features) {
    __shared__ float staged[CENTRES * FEATURES];
    for (int i = threadIdx.x; HOW == STAGED && i < CENTRES * features; i += blockDim.x)
        staged[i] = centres[i];
    if (HOW == STAGED) __syncthreads();
    float least = 1e30f;
    int best = 0;
    for (int centre = 0; centre < CENTRES; centre++) {
        float distance = 0;
        for (int f = 0; f < features; f++) {
            const float step =
                points[HOW == BY_POINTS ? thread_x() * features + f
                                        : f * all_threads() + thread_x()] -
                (HOW == STAGED ? staged[centre * features + f] : centres[centre * features + f]);
            distance += step * step;
        }
        if (distance < least) least = distance, best = centre;
    }
    nearest[thread_x()] = best;
}

static __device__ void diffuse(const float *in, float *out, int x, int y, int z, int n) {
    if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
    const int i = (z * n + y) * n + x;
    out[i] = 0.4f * in[i] +
             0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
}
__global__ void heat_points(const float *in, float *out, int n) {
    diffuse(in, out, thread_x(), thread_y(), blockIdx.z, n);
}
template <bool ALONG_Z> __global__ void heat_lines(const float *in, float *out, int n) {
    for (int i = 0; i < n; i++)
        diffuse(in, out, ALONG_Z ? thread_x() : i, thread_y(), ALONG_Z ? i : thread_x(), n);
}

template <bool COUNTS_ITSELF> __global__ void throw_darts(float *hits, int darts) {
    unsigned state = thread_x() * 2654435761u + 1;
    float own = 0;
    for (int dart = 0; dart < darts; dart++) {
        state = state * 1664525 + 1013904223;
        const float x = (float)(state >> 8) * 0x1p-24f;
        state = state * 1664525 + 1013904223;
        const float y = (float)(state >> 8) * 0x1p-24f;
        if (x * x + y * y >= 1) continue;
        if (COUNTS_ITSELF)
            own++;
        else
            atomicAdd(&hits[blockIdx.x], 1);
    }
    if (COUNTS_ITSELF) atomicAdd(&hits[blockIdx.x], own);
}

__global__ void filter_by_threads(const float *in, float *kept, int *count, int n) {
    for (int i = thread_x(); i < n; i += all_threads())
        if (in[i] > 0.5f) kept[atomicAdd(count, 1)] = in[i];
}
__global__ void filter_by_blocks(const float *in, float *kept, int *count) {
    __shared__ int own_count, start;
    if (threadIdx.x == 0) own_count = 0;
    __syncthreads();
    const float value = in[thread_x()];
    const int place = value > 0.5f ? atomicAdd(&own_count, 1) : -1;
    __syncthreads();
    if (threadIdx.x == 0) start = atomicAdd(count, own_count);
    __syncthreads();
    if (place >= 0) kept[start + place] = value;
}

static void measure_held_out() {
    MEASURE(saxpy, many_blocks, saxpy_strided<<<4096, 256>>>(0.5f, a, c, N));
    MEASURE(saxpy, few_blocks, saxpy_strided<<<32, 256>>>(0.5f, a, c, N));
    MEASURE(saxpy, chunks, saxpy_chunks<<<N / 64 / 256, 256>>>(0.5f, a, c, 64));
    MEASURE(dot, tree, dot<true><<<1024, 256>>>(a, b, c, N));
    MEASURE(dot, atomics, dot<false><<<1024, 256>>>(a, b, c, N));
    MEASURE(dot, one_block, dot<true><<<1, 1024>>>(a, b, c, N));
    MEASURE(matvec, threads, matrix_by_vector<1><<<32, 128>>>(a, b, c, SIDE));
    MEASURE(matvec, warps, matrix_by_vector<32><<<SIDE / 8, 256>>>(a, b, c, SIDE));
    MEASURE(matvec, blocks, matrix_by_vector<256><<<SIDE, 256>>>(a, b, c, SIDE));
    MEASURE(blur, rows, blur<true><<<dim3(256, 256), dim3(16, 16)>>>(a, c, SIDE));
    MEASURE(blur, columns, blur<false><<<dim3(128, 512), dim3(32, 8)>>>(a, c, SIDE));
    MEASURE(blur, tiled, blur_tiled<<<dim3(256, 256), dim3(16, 16)>>>(a, c, SIDE));
    MEASURE(options, float, price_options<float><<<N / 4 / 256, 256>>>(a, b, c, N / 4));
    MEASURE(options, double, price_options<double><<<N / 4 / 256, 256>>>(a, b, c, N / 4));
    MEASURE(options, few_blocks, price_options<float><<<48, 128>>>(a, b, c, N / 4));
    MEASURE(gravity, exact, gravity<false><<<256, 256>>>((float4 *)a, (float3 *)c, 65536));
    MEASURE(gravity, fast, gravity<true><<<256, 256>>>((float4 *)a, (float3 *)c, 65536));
    MEASURE(gravity, tiled, gravity_tiled<<<256, 256>>>((float4 *)a, (float3 *)c, 65536));
    MEASURE(layer_norm, threads, layer_norm<1><<<64, 128>>>(a, b, c, 768));
    MEASURE(layer_norm, warps, layer_norm<32><<<2048, 128>>>(a, b, c, 768));
    MEASURE(layer_norm, blocks, layer_norm<256><<<8192, 256>>>(a, b, c, 768));
    MEASURE(grey, rows,
            grey<true>
            <<<dim3(256, 256), dim3(16, 16)>>>((unsigned char *)a, (unsigned char *)c, SIDE));
    MEASURE(grey, columns,
            grey<false>
            <<<dim3(128, 512), dim3(32, 8)>>>((unsigned char *)a, (unsigned char *)c, SIDE));
    MEASURE(grey, vectors, grey_vectors<<<N / 256, 256>>>((uchar4 *)a, (unsigned char *)c));
    MEASURE(k_means, points, nearest_centre<BY_POINTS><<<4096, 256>>>(a, b, counts, FEATURES));
    MEASURE(k_means, features, nearest_centre<BY_FEATURES><<<4096, 256>>>(a, b, counts, FEATURES));
    MEASURE(k_means, staged, nearest_centre<STAGED><<<4096, 256>>>(a, b, counts, FEATURES));
    MEASURE(heat, points, heat_points<<<dim3(8, 32, 256), dim3(32, 8)>>>(a, c, 256));
    MEASURE(heat, along_z, heat_lines<true><<<dim3(8, 32), dim3(32, 8)>>>(a, c, 256));
    MEASURE(heat, along_x, heat_lines<false><<<dim3(8, 32), dim3(32, 8)>>>(a, c, 256));
    MEASURE(darts, atomics, throw_darts<false><<<1024, 256>>>(c, 64));
    MEASURE(darts, own_count, throw_darts<true><<<1024, 256>>>(c, 64));
    MEASURE(darts, few_threads, throw_darts<true><<<8, 128>>>(c, 16384));
    MEASURE(filter, threads, filter_by_threads<<<N / 256, 256>>>(a, c, counts, N));
    MEASURE(filter, few_blocks, filter_by_threads<<<16, 256>>>(a, c, counts, N));
    MEASURE(filter, blocks, filter_by_blocks<<<N / 256, 256>>>(a, c, counts));
}
