#include "../../../further/softmax/ladder.cu"

#include "copy.cuh"

static void launch_copy(Job *job) {
    copy_filled(job->out, sizeof(float) * job->rows * job->columns);
}

static const DemoKernel peers[] = {
    {"copy", launch_copy, "cudaMemcpy of as many bytes", DEMO_BASELINE | DEMO_ONLY_FILLS}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
