// Fill in: the block's 16x16 threads copy the spheres to shared memory, and each sphere is copied
// by just one of them. Number the threads from 0 to 255.

__global__ void mine(unsigned char *pixels, Scene scene) {
    extern __shared__ Sphere copies[]; // the launch gives its size
    const int thread = FILL_IN;
    for (int i = thread; i < scene.count; i += 256)
        copies[i] = scene.spheres[i];
    __syncthreads();
    trace(pixels, scene, copies, blockIdx.x * 16 + threadIdx.x, blockIdx.y * 16 + threadIdx.y);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->scene.width, 16), blocks_for(job->scene.height, 16));
    mine<<<grid, dim3(16, 16), job->scene.count * sizeof(Sphere)>>>(job->pixels, job->scene);
}
