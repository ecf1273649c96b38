__global__ void mine(unsigned char *pixels, Scene scene) {
    __shared__ Sphere batch[256];
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    const int thread = threadIdx.y * 16 + threadIdx.x;
    const float2 origin = origin_of(scene, x, y);
    float nearest = -INFINITY;
    uchar4 colour = make_uchar4(0, 0, 0, 255);
    for (int first = 0; first < scene.count; first += 256) {
        const int count = min(256, scene.count - first);
        if (thread < count) batch[thread] = scene.spheres[first + thread];
        __syncthreads();
        for (const Sphere *s = batch; s < batch + count; s++) {
            const float q = height_squared(s->radius, origin.x - s->x, origin.y - s->y);
            if (q <= 0 || s->z + sqrtf(q) <= nearest) continue;
            nearest = s->z + sqrtf(q);
            const float light = 255 * sqrtf(q) / s->radius;
            colour = make_uchar4(s->r * light, s->g * light, s->b * light, 255);
        }
        __syncthreads(); // before the next batch
    }
    if (x < scene.width && y < scene.height)
        ((uchar4 *)pixels)[(size_t)y * scene.width + x] = colour;
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, 16), blocks_for(job->scene.height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->pixels, job->scene);
}
