// The end of ray_constant's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// Wherever the spheres are kept, nearly all that a pixel tries are elsewhere or hidden. So a block
// first finds a floor: a depth that some one sphere reaches across its whole patch. Only a sphere
// that can reach the floor can be seen, and those are a handful.
//
// The bounds come from the pixels' own arithmetic, at the patch's nearest and farthest points.
// Rounding never reverses an order, so they are exact, and the same sphere wins as before.

// A smaller patch has fewer spheres, but fewer pixels to share the cost of finding them.
enum { PATCH_WIDTH = 128, PATCH_HEIGHT = 32, MAX_VISIBLE = 256 };
enum { WARP = 32, WARPS = 4, THREADS = WARPS * WARP };

enum : unsigned { BLACK = 0xFF000000 };

struct Patch {
    float2 low, high; // the origins of its corner pixels
};

static __device__ float depth_at(const Sphere *s, float dx, float dy) {
    const float q = height_squared(s->radius, dx, dy);
    return q > 0 ? s->z + sqrtf(q) : -INFINITY;
}

static __device__ float least_depth(const Sphere *s, Patch patch) {
    return depth_at(s, fmaxf(s->x - patch.low.x, patch.high.x - s->x),
                    fmaxf(s->y - patch.low.y, patch.high.y - s->y));
}

static __device__ float greatest_depth(const Sphere *s, Patch patch) {
    return depth_at(s, fmaxf(0, fmaxf(patch.low.x - s->x, s->x - patch.high.x)),
                    fmaxf(0, fmaxf(patch.low.y - s->y, s->y - patch.high.y)));
}

// A sphere that the patch may show, laid out for 16-byte loads.
struct __align__(16) Visible {
    float x, y, z, radius;
    float r, g, b; // for each unit of height
    int index;
};

// All the block's threads call this together, and share the spheres among them. It returns how
// many are visible, and lists the first MAX_VISIBLE of those, in no fixed order.
static __device__ int list_visible(Scene scene, Patch patch, Visible *visible) {
    __shared__ float floor_of_warp[WARPS];
    __shared__ int count;
    const int thread = threadIdx.y * WARP + threadIdx.x;

    float floor = -FLT_MAX; // above a miss, which is -INFINITY
#pragma unroll 1
    for (int i = thread; i < scene.count; i += THREADS)
        floor = fmaxf(floor, least_depth(&scene.spheres[i], patch));
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        floor = fmaxf(floor, __shfl_down_sync(0xFFFFFFFF, floor, distance));
    if (threadIdx.x == 0) floor_of_warp[threadIdx.y] = floor;
    if (thread == 0) count = 0;
    __syncthreads();

    for (int warp = 0; warp < WARPS; warp++)
        floor = fmaxf(floor, floor_of_warp[warp]);
#pragma unroll 1
    for (int i = thread; i < scene.count; i += THREADS) {
        const Sphere *s = &scene.spheres[i];
        if (greatest_depth(s, patch) < floor) continue;
        const int slot = atomicAdd(&count, 1);
        const float light = 255 / s->radius;
        if (slot < MAX_VISIBLE)
            visible[slot] = {s->x,         s->y,         s->z,         s->radius,
                             s->r * light, s->g * light, s->b * light, i};
    }
    __syncthreads();
    return count;
}

static __device__ unsigned shade(const Visible *s, float height) {
    const unsigned red_green =
        __byte_perm(level_in_byte_1(s->r * height), level_in_byte_1(s->g * height), 0x0051);
    return __byte_perm(red_green, level_in_byte_1(s->b * height), 0x0510) | BLACK;
}

// Many patches show just one sphere, or none, and then there are no depths to compare.
static __device__ void shade_four(unsigned colours[4], const Visible *only, const float ox[4],
                                  float oy) {
    for (int i = 0; i < 4; i++) {
        const float q = only ? height_squared(only->radius, ox[i] - only->x, oy - only->y) : 0;
        colours[i] = q > 0 ? shade(only, q * rsqrtf(q)) : BLACK;
    }
}

// Four pixels side by side, which share the loads of each sphere. An exact root costs several times
// an approximate one, and matters only where two depths nearly tie. It returns false for those.
static __device__ bool trace_four(unsigned colours[4], const Visible *visible, int count,
                                  const float ox[4], float oy) {
    if (count <= 1) {
        shade_four(colours, count ? visible : NULL, ox, oy);
        return true;
    }
    float nearest[4], heights[4], closest_call = INFINITY;
    const Visible *winner[4];
    for (int i = 0; i < 4; i++) {
        nearest[i] = -INFINITY;
        heights[i] = 0;
        winner[i] = visible;
    }
#pragma unroll 1
    for (const Visible *s = visible; s < visible + count; s++) {
        for (int i = 0; i < 4; i++) {
            // A miss gives NaN, which wins nothing, and which fminf ignores.
            const float q = height_squared(s->radius, ox[i] - s->x, oy - s->y);
            const float height = q * rsqrtf(q), depth = s->z + height;
            closest_call = fminf(closest_call, fabsf(depth - nearest[i]));
            if (!(depth > nearest[i])) continue;
            nearest[i] = depth;
            heights[i] = height;
            winner[i] = s;
        }
    }
    for (int i = 0; i < 4; i++)
        colours[i] = shade(winner[i], heights[i]);
    return closest_call > 0.001f; // many times what the approximation can be out by
}

static __device__ __noinline__ void trace_exactly(unsigned char *pixels, Scene scene,
                                                  const Visible *visible, int count, int x, int y) {
    unsigned four[4];
    for (int i = 0; i < 4; i++) {
        const float2 origin = origin_of(scene, x + i, y);
        int winner = 0;
        float nearest = -INFINITY;
        four[i] = BLACK;
        for (const Visible *s = visible; s < visible + count; s++) {
            const float q = height_squared(s->radius, origin.x - s->x, origin.y - s->y),
                        depth = s->z + sqrtf(q);
            if (q <= 0 || depth < nearest || (depth == nearest && s->index > winner)) continue;
            nearest = depth;
            winner = s->index;
            four[i] = shade(s, sqrtf(q));
        }
    }
    store_four_pixels(pixels, scene.width, scene.height, x, y, four);
}

static __global__ void __launch_bounds__(THREADS) ray_tuned(unsigned char *pixels, Scene scene) {
    __shared__ float ox[PATCH_WIDTH], oy[PATCH_HEIGHT]; // each takes a division, so share them
    __shared__ Visible visible[MAX_VISIBLE];
    const int left = blockIdx.x * PATCH_WIDTH, bottom = blockIdx.y * PATCH_HEIGHT;
    const int columns = min(scene.width - left, PATCH_WIDTH);
    const int rows = min(scene.height - bottom, PATCH_HEIGHT);
    const int thread = threadIdx.y * WARP + threadIdx.x, column = 4 * threadIdx.x;
    static_assert(THREADS == (int)PATCH_WIDTH, "each thread has one column");
    ox[thread] = origin_of(scene, left + thread, 0).x;
    if (thread < PATCH_HEIGHT) oy[thread] = origin_of(scene, 0, bottom + thread).y;
    __syncthreads();

    const Patch patch = {{ox[0], oy[0]}, {ox[columns - 1], oy[rows - 1]}};
    const int count = list_visible(scene, patch, visible);
    if (count > MAX_VISIBLE) { // a crowd, in a tiny picture: fall back on trying them all
        for (int i = thread; i < columns * rows; i += THREADS)
            trace(pixels, scene, scene.spheres, left + i % columns, bottom + i / columns);
        return;
    }
    for (int row = threadIdx.y; row < rows; row += WARPS) {
        unsigned four[4];
        if (trace_four(four, visible, count, &ox[column], oy[row]))
            store_four_pixels(pixels, scene.width, scene.height, left + column, bottom + row, four);
        else
            trace_exactly(pixels, scene, visible, count, left + column, bottom + row);
    }
}

static void launch_tuned(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, PATCH_WIDTH),
                    blocks_for(job->scene.height, PATCH_HEIGHT));
    ray_tuned<<<grid, dim3(WARP, WARPS)>>>(job->pixels, job->scene);
    HANDLE_ERROR(cudaGetLastError());
}
