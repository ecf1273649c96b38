// Ways of reaching global memory. Each is launched with 8 blocks of 256 threads, unless it says.
#pragma once

#define GLOBAL_INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define KERNEL(name)                                                                               \
    __global__ void name(const float *in, float *out, [[maybe_unused]] const int *keys,            \
                         [[maybe_unused]] int n)
#define GRID_X (blockIdx.x * blockDim.x + threadIdx.x)
#define GRID_Y (blockIdx.y * blockDim.y + threadIdx.y)

enum { SIDE = 64 };

KERNEL(copy) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
}
KERNEL(guarded) {
    if (GLOBAL_INDEX < n) out[GLOBAL_INDEX] = 2 * in[GLOBAL_INDEX];
}
KERNEL(offset_by_one) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX + 1];
}
KERNEL(stride_two) {
    out[2 * GLOBAL_INDEX] = in[2 * GLOBAL_INDEX];
}
KERNEL(stride_thirty_three) {
    out[GLOBAL_INDEX] = in[33 * GLOBAL_INDEX];
}
KERNEL(reversed) {
    if (GLOBAL_INDEX < n) out[n - 1 - GLOBAL_INDEX] = in[GLOBAL_INDEX];
}
KERNEL(broadcast) {
    out[GLOBAL_INDEX] = in[blockIdx.x] + in[100 + GLOBAL_INDEX / 4];
}
KERNEL(gather) {
    out[GLOBAL_INDEX] = in[keys[GLOBAL_INDEX]];
}
KERNEL(scatter) {
    out[keys[GLOBAL_INDEX]] = in[GLOBAL_INDEX];
}
KERNEL(in_place) {
    out[GLOBAL_INDEX] += 3 * in[GLOBAL_INDEX];
}
KERNEL(same_element_twice) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX] * in[GLOBAL_INDEX] + in[GLOBAL_INDEX];
}
KERNEL(odd_block) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX] + 1;
}
KERNEL(one_thread_a_block) {
    out[blockIdx.x] = in[blockIdx.x] - 1;
}

KERNEL(grid_stride) {
    for (int i = GLOBAL_INDEX; i < 5 * n; i += gridDim.x * blockDim.x)
        out[i] = in[i] + 1;
}

KERNEL(own_chunk) {
    for (int i = 0; i < n % 16; i++)
        out[GLOBAL_INDEX * (n % 16) + i] = in[GLOBAL_INDEX * (n % 16) + i];
}

KERNEL(stencil_three) {
    const int i = GLOBAL_INDEX;
    if (i > 0 && i < n) out[i] = in[i - 1] + in[i] + in[i + 1];
}

KERNEL(stencil_clamped) {
    const int i = GLOBAL_INDEX;
    float sum = 0;
    for (int k = -2; k <= 2; k++)
        sum += in[min(max(i + k, 0), 2047)];
    out[i] = sum;
}

KERNEL(running_total_in_memory) {
    out[GLOBAL_INDEX] = 0;
    for (int k = 0; k < n % 32; k++)
        out[GLOBAL_INDEX] += in[k * 2048 + GLOBAL_INDEX];
}

__global__ void running_total_restricted(const float *__restrict__ in, float *__restrict__ out,
                                         const int *, int n) {
    for (int k = 0; k < n % 32; k++)
        out[GLOBAL_INDEX] += in[k * 2048 + GLOBAL_INDEX];
}

KERNEL(invariant_in_loop) {
    float sum = 0;
    for (int k = 0; k < n % 32; k++)
        sum += in[GLOBAL_INDEX] * in[4096 + k];
    out[GLOBAL_INDEX] = sum;
}

KERNEL(reloaded_after_store) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
    out[n * 4 + GLOBAL_INDEX] = in[GLOBAL_INDEX] * 2;
}

KERNEL(read_only_cache) {
    out[GLOBAL_INDEX] = __ldg(&in[3 * GLOBAL_INDEX]);
}

KERNEL(row_sums) {
    float sum = 0;
    for (int k = 0; k < n % 32; k++)
        sum += in[GLOBAL_INDEX * (n % 32) + k];
    out[GLOBAL_INDEX] = sum;
}

KERNEL(warp_for_a_row) {
    float sum = 0;
    for (int k = threadIdx.x % 32; k < 100; k += 32)
        sum += in[GLOBAL_INDEX / 32 * 100 + k];
    for (int gap = 16; gap > 0; gap /= 2)
        sum += __shfl_down_sync(~0u, sum, gap);
    if (threadIdx.x % 32 == 0) out[GLOBAL_INDEX / 32] = sum;
}

KERNEL(sparse_rows) {
    float sum = 0;
    const int first = keys[GLOBAL_INDEX], end = first + keys[GLOBAL_INDEX + 1] % 4;
    for (int k = first; k < end; k++)
        sum += in[k];
    out[GLOBAL_INDEX] = sum;
}

// ---- Branches

KERNEL(every_other_lane) {
    if (threadIdx.x % 2) out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
}
KERNEL(by_the_data) {
    if (keys[GLOBAL_INDEX] % 5 == 0) out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
}

KERNEL(both_arms_store) {
    const float x = in[GLOBAL_INDEX];
    if (threadIdx.x % 2)
        out[GLOBAL_INDEX] = x * 2;
    else
        out[GLOBAL_INDEX] = x + 5;
}

KERNEL(both_arms_load_and_store) {
    const int i = GLOBAL_INDEX;
    if (i % 2 == 0) {
        out[i] = in[i] * 2;
    } else {
        out[i] = in[i] + 1;
    }
}

KERNEL(both_arms_update) {
    const int i = GLOBAL_INDEX;
    if (i % 2 == 0)
        out[i] *= 2;
    else
        out[i] += in[0];
}

KERNEL(arms_apart) {
    if (threadIdx.x % 4 == 0)
        out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
    else
        out[n * 4 + GLOBAL_INDEX] = sinf((float)keys[GLOBAL_INDEX] / 4096);
}

KERNEL(whole_warps_branch) {
    if (threadIdx.x / 32 % 2)
        out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
    else
        out[GLOBAL_INDEX] = in[2 * GLOBAL_INDEX] + in[2 * GLOBAL_INDEX + 1];
}

KERNEL(branch_in_loop) {
    float sum = 0;
    for (int k = 0; k < n % 32; k++)
        if ((threadIdx.x + k) % 3 == 0) sum += in[k * 2048 + GLOBAL_INDEX];
    out[GLOBAL_INDEX] = sum;
}

KERNEL(skips_turns) {
    for (int k = 0; k < 6; k++) {
        if (keys[k * 256 + threadIdx.x] % 3) continue;
        out[k * 2048 + GLOBAL_INDEX] = in[k];
    }
}

KERNEL(binary_search) {
    int low = 0, high = 1024;
    const float wanted = (float)(keys[GLOBAL_INDEX] % 1024);
    while (low < high) {
        const int middle = (low + high) / 2;
        if (in[middle] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    out[GLOBAL_INDEX] = (float)low;
}

static __device__ float pair_sum(const float *from, int i) {
    return from[i] + from[i + 64];
}

KERNEL(helper_in_both_arms) {
    if (threadIdx.x % 2)
        out[GLOBAL_INDEX] = pair_sum(in, GLOBAL_INDEX);
    else
        out[n * 4 + GLOBAL_INDEX] = expf(-pair_sum(in + 8192, keys[GLOBAL_INDEX]));
}

KERNEL(early_return) {
    if (keys[GLOBAL_INDEX] < n) return;
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
}

// ---- Other types

struct Point {
    float x, y, z;
};
struct Pair {
    float first, second;
};
struct __align__(16) Particle {
    float x, y, z, mass, vx, vy, vz, charge;
};

template <class T> __global__ void whole(const T *in, T *out) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX];
}

__global__ void one_field(const Point *in, Point *out) {
    out[GLOBAL_INDEX].y = in[GLOBAL_INDEX].x;
}

__global__ void fields_of_a_point(const Point *in, float *out) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX].x + in[GLOBAL_INDEX].y + in[GLOBAL_INDEX].z;
}

__global__ void fields_of_a_vector(const float4 *in, float *out) {
    out[GLOBAL_INDEX] =
        in[GLOBAL_INDEX].x + in[GLOBAL_INDEX].y + in[GLOBAL_INDEX].z + in[GLOBAL_INDEX].w;
}

__global__ void three_fields_of_a_vector(const float4 *in, float *out) {
    out[GLOBAL_INDEX] = in[GLOBAL_INDEX].x + in[GLOBAL_INDEX].y + in[GLOBAL_INDEX].z;
}

__global__ void stores_fields_of_a_vector(const float *in, float2 *out) {
    const float value = in[GLOBAL_INDEX];
    out[GLOBAL_INDEX].x = value;
    out[GLOBAL_INDEX].y = -value;
}

__global__ void copies_field_by_field(const float2 *in, float2 *out) {
    out[GLOBAL_INDEX].x = in[GLOBAL_INDEX].y;
    out[GLOBAL_INDEX].y = in[GLOBAL_INDEX].x;
}

__global__ void moves_particles(const Particle *, Particle *out) {
    Particle *p = &out[GLOBAL_INDEX];
    p->x += p->vx;
    p->y += p->vy;
}

__global__ void grey_from_bytes(const unsigned char *in, unsigned char *out) {
    const int i = GLOBAL_INDEX;
    out[i] = (in[3 * i] + in[3 * i + 1] + in[3 * i + 2]) / 3;
}

__global__ void pixel_by_bytes(const unsigned char *in, unsigned char *out) {
    const unsigned char grey = in[GLOBAL_INDEX];
    for (int channel = 0; channel < 4; channel++)
        out[4 * GLOBAL_INDEX + channel] = grey;
}

__global__ void pixel_by_fields(const uchar4 *in, uchar4 *out) {
    const uchar4 p = in[GLOBAL_INDEX];
    out[GLOBAL_INDEX] = make_uchar4(p.z, p.y, p.x, p.w);
}

KERNEL(cast_to_vector) {
    ((float4 *)out)[GLOBAL_INDEX] = ((const float4 *)in)[GLOBAL_INDEX];
}

// ---- Two dimensions: 4x4 blocks of 16x16

KERNEL(matrix_by_rows) {
    out[GRID_Y * SIDE + GRID_X] = in[GRID_Y * SIDE + GRID_X] + 1;
}
KERNEL(matrix_by_columns) {
    out[GRID_X * SIDE + GRID_Y] = in[GRID_X * SIDE + GRID_Y] + 1;
}
KERNEL(transpose_naive) {
    out[GRID_X * SIDE + GRID_Y] = in[GRID_Y * SIDE + GRID_X];
}
KERNEL(ragged_rows) {
    if (GRID_X < 61 && GRID_Y < 50) out[GRID_Y * 61 + GRID_X] = in[GRID_Y * 61 + GRID_X];
}

KERNEL(matmul_naive) {
    float sum = 0;
    for (int k = 0; k < n / 32; k++)
        sum += in[GRID_Y * SIDE + k] * in[8192 + k * SIDE + GRID_X];
    out[GRID_Y * SIDE + GRID_X] = sum;
}

KERNEL(blur) {
    float sum = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const int x = GRID_X + dx, y = GRID_Y + dy;
            if (x >= 0 && x < SIDE && y >= 0 && y < SIDE) sum += in[y * SIDE + x];
        }
    }
    out[GRID_Y * SIDE + GRID_X] = sum / 9;
}

KERNEL(heat) {
    const int x = GRID_X, y = GRID_Y, i = y * SIDE + x;
    if (x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1) return;
    out[i] = in[i] + 0.2f * (in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE] - 4 * in[i]);
}
