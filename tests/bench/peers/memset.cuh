// cudaMemset of the picture, as one more kernel for the example included before this.

static void launch_memset(Job *job) {
    HANDLE_ERROR(
        cudaMemsetAsync(job->pixels, DEMO_FILL_BYTE, (size_t)4 * job->width * job->height));
}

static const DemoKernel peers[] = {
    {"memset", launch_memset, "cudaMemset of as many bytes", DEMO_ONLY_FILLS}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
