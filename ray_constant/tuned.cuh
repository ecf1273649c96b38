// ---- tuned
// Wherever the spheres are kept, nearly all that a pixel tries are elsewhere or hidden. So a block
// first finds a floor: a depth that some one sphere reaches across its whole patch. Only a sphere
// that can reach the floor can be seen, and those are a handful.
//
// The bounds come from the pixels' own arithmetic, at the patch's nearest and farthest points.
// Rounding never reverses an order, so they are exact, and the same sphere wins as before.

enum { PATCH_WIDTH = 128, PATCH_HEIGHT = 64, WARP = 32, WARPS = 8, MAX_VISIBLE = 1024 };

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

// All the block's threads call this together, and share the spheres among them. It returns how
// many are visible, and lists the first MAX_VISIBLE of those, in no fixed order.
static __device__ int list_visible(Scene scene, Patch patch, int *visible) {
    __shared__ float floor_of_warp[WARPS];
    __shared__ int count;
    const int thread = threadIdx.y * WARP + threadIdx.x;

    float floor = -FLT_MAX; // above a miss, which is -INFINITY
    for (int i = thread; i < scene.count; i += WARPS * WARP)
        floor = fmaxf(floor, least_depth(&scene.spheres[i], patch));
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        floor = fmaxf(floor, __shfl_down_sync(0xFFFFFFFF, floor, distance));
    if (threadIdx.x == 0) floor_of_warp[threadIdx.y] = floor;
    if (thread == 0) count = 0;
    __syncthreads();

    for (int warp = 0; warp < WARPS; warp++)
        floor = fmaxf(floor, floor_of_warp[warp]);
    for (int i = thread; i < scene.count; i += WARPS * WARP) {
        if (greatest_depth(&scene.spheres[i], patch) < floor) continue;
        const int slot = atomicAdd(&count, 1);
        if (slot < MAX_VISIBLE) visible[slot] = i;
    }
    __syncthreads();
    return count;
}

struct Hit {
    float depth, height;
    int sphere;
};

static __device__ void try_sphere(Hit *hit, Sphere s, int index, float ox, float oy) {
    const float q = height_squared(s.radius, ox - s.x, oy - s.y);
    if (q <= 0) return;
    const float height = sqrtf(q), depth = s.z + height;
    if (depth > hit->depth || (depth == hit->depth && index < hit->sphere))
        *hit = {depth, height, index};
}

// A miss has a height of 0, and so comes out black.
static __device__ unsigned shade(Scene scene, Hit hit) {
    const Sphere *s = &scene.spheres[hit.sphere];
    const float light = __fdividef(255 * hit.height, s->radius);
    const unsigned red_green =
        __byte_perm(level_in_byte_1(s->r * light), level_in_byte_1(s->g * light), 0x0051);
    return __byte_perm(red_green, level_in_byte_1(s->b * light), 0x0510) | 0xFF000000;
}

static __global__ void __launch_bounds__(WARPS *WARP)
    ray_tuned(unsigned char *pixels, Scene scene) {
    __shared__ int visible[MAX_VISIBLE];
    const int left = blockIdx.x * PATCH_WIDTH, bottom = blockIdx.y * PATCH_HEIGHT;
    const int right = min(left + PATCH_WIDTH, scene.width),
              top = min(bottom + PATCH_HEIGHT, scene.height);
    const Patch patch = {origin_of(scene, left, bottom), origin_of(scene, right - 1, top - 1)};
    const int found = list_visible(scene, patch, visible);
    const bool listed = found <= MAX_VISIBLE; // if not, fall back on trying them all
    const int candidates = listed ? found : scene.count;

    const int x = left + 4 * threadIdx.x;
    float ox[4];
    for (int i = 0; i < 4; i++)
        ox[i] = origin_of(scene, x + i, 0).x;
    for (int y = bottom + threadIdx.y; x < right && y < top; y += WARPS) {
        const float oy = origin_of(scene, 0, y).y;
        Hit hits[4];
        for (int i = 0; i < 4; i++)
            hits[i] = {-INFINITY, 0, 0};
        for (int k = 0; k < candidates; k++) {
            const int index = listed ? visible[k] : k;
            const Sphere sphere = scene.spheres[index];
            for (int i = 0; i < 4; i++)
                try_sphere(&hits[i], sphere, index, ox[i], oy);
        }
        unsigned four[4];
        for (int i = 0; i < 4; i++)
            four[i] = shade(scene, hits[i]);
        store_four_pixels(pixels, scene.width, scene.height, x, y, four);
    }
}

static void launch_tuned(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, PATCH_WIDTH),
                    blocks_for(job->scene.height, PATCH_HEIGHT));
    ray_tuned<<<grid, dim3(WARP, WARPS)>>>(job->pixels, job->scene);
    HANDLE_ERROR(cudaGetLastError());
}
