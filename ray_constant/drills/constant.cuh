// Make it fast, as the book did: load nothing from global memory. The spheres have been copied to
// the __constant__ array constant_spheres already.

__global__ void mine(unsigned char *pixels, Scene scene, const Sphere *spheres) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    trace(pixels, scene, spheres, x, y);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, 16), blocks_for(job->scene.height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->pixels, job->scene, job->scene.spheres);
}
