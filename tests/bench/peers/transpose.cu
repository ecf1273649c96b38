#include "../../../further/transpose/ladder.cu"

#include "copy.cuh"

#ifdef WITH_LIBRARY
#include "cublas.cuh"

static void launch_cublas(Job *job) {
    const float one = 1, zero = 0;
    const int width = (int)job->width, height = (int)job->height;
    handle_cublas(cublasSgeam(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one, job->in,
                              width, &zero, job->out, height, job->out, height));
}
#endif

static void launch_copy(Job *job) {
    copy_filled(job->out, job->width * job->height * sizeof(float));
}

static const DemoKernel peers[] = {
#ifdef WITH_LIBRARY
    {"cublas", launch_cublas, "cublasSgeam", DEMO_BASELINE},
#endif
    {"copy", launch_copy, "cudaMemcpy of as many bytes", DEMO_BASELINE | DEMO_ONLY_FILLS},
    {},
};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
