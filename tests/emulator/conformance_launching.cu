// Other ways to queue work: by address, in graphs, with callbacks, and in two and three dimensions.
#include <cuda_profiler_api.h>

#include "common/book.h"

template <int AMOUNT> __global__ void add(int *values, int more) {
    values[threadIdx.x] += AMOUNT + more;
}

static int first_of(const int *values) {
    int first = 0;
    HANDLE_ERROR(cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost));
    return first;
}

static void CUDART_CB greet(void *name) {
    printf("called back for %s\n", (const char *)name);
}

static void graphs(int *values, cudaStream_t stream) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    size_t nodes;
    HANDLE_ERROR(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int more = 1; more <= 2; more++)
        add<0><<<1, 4, 0, stream>>>(values, more);
    HANDLE_ERROR(cudaLaunchHostFunc(stream, greet, (void *)"the graph"));
    HANDLE_ERROR(cudaStreamEndCapture(stream, &graph));
    HANDLE_ERROR(cudaGraphGetNodes(graph, NULL, &nodes));
    printf("%zu nodes, and still %d\n", nodes, first_of(values));
    HANDLE_ERROR(cudaGraphInstantiate(&executable, graph, 0));
    for (int turn = 0; turn < 2; turn++)
        HANDLE_ERROR(cudaGraphLaunch(executable, stream));
    HANDLE_ERROR(cudaStreamSynchronize(stream));
    printf("after two launches %d\n", first_of(values));
}

static void boxes() {
    unsigned char cells[2][3][4];
    const cudaExtent extent = make_cudaExtent(4, 3, 2);
    cudaMemcpy3DParms copy = {};
    HANDLE_ERROR(cudaMalloc3D(&copy.srcPtr, extent));
    HANDLE_ERROR(cudaMemset3D(copy.srcPtr, 1, extent));
    HANDLE_ERROR(cudaMemset2D(copy.srcPtr.ptr, copy.srcPtr.pitch, 7, 2, 4));
    copy.dstPtr = make_cudaPitchedPtr(cells, 4, 4, 3);
    copy.extent = extent;
    copy.kind = cudaMemcpyDeviceToHost;
    HANDLE_ERROR(cudaMemcpy3D(&copy));
    printf("cells %d %d %d\n", cells[1][0][1], cells[1][0][2], cells[1][1][0]);
}

int main() {
    int *values, more = 5, least, greatest, priority, grid, block;
    cudaStream_t stream;
    HANDLE_ERROR(cudaProfilerStart());
    HANDLE_ERROR(cudaMalloc(&values, 4 * sizeof(int)));
    HANDLE_ERROR(cudaMemset(values, 0, 4 * sizeof(int)));
    HANDLE_ERROR(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    HANDLE_ERROR(cudaStreamCreateWithPriority(&stream, 0, -100));
    HANDLE_ERROR(cudaStreamGetPriority(stream, &priority));
    printf("the priority is clamped: %d\n", priority == greatest && greatest < least);
    HANDLE_ERROR(cudaOccupancyMaxPotentialBlockSize(&grid, &block, add<0>));
    printf("the best block has %d\n", block);

    void *arguments[] = {&values, &more};
    HANDLE_ERROR(cudaLaunchKernel((void *)add<100>, 1, 4, arguments, 0, stream));
    add<1 << 5><<<1, 4>>>(values, 0);
    printf("by address %d\n", first_of(values));
    graphs(values, stream);
    boxes();
    HANDLE_ERROR(cudaProfilerStop());
}
