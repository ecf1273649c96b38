// Graphs that are built node by node, and kernels that launch kernels. It needs -rdc=true.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call)), cudaGetLastError()

enum { COUNT = 8 };
static int *values, *on_host;

// Each step leaves a digit, so the values record the order of the steps.
__global__ void append(int *to, int digit) {
    to[threadIdx.x] = 10 * to[threadIdx.x] + digit;
}

static void print(void *name) {
    printf("%s:", (const char *)name);
    for (int i = 0; i < COUNT; i++)
        printf(" %d", on_host[i]);
    puts("");
}

static void fetch_and_print(const char *name) {
    cudaMemcpy(on_host, values, COUNT * sizeof(int), cudaMemcpyDeviceToHost);
    print((void *)name);
}

// ---- Graphs

static const cudaKernelNodeParams *appending(int *to, unsigned threads, int digit) {
    static int *kept_to, kept_digit;
    static void *arguments[] = {&kept_to, &kept_digit};
    static cudaKernelNodeParams launch;
    kept_to = to, kept_digit = digit;
    launch = {(void *)append, 1, threads, 0, arguments, NULL};
    return &launch;
}

static void run(cudaGraphExec_t ready) {
    cudaGraphLaunch(ready, 0);
    cudaStreamSynchronize(0);
}

static void graphs() {
    cudaGraph_t graph, child, other;
    cudaGraphNode_t fill, halves[2], join, inner, nested, copy, report, spare;
    cudaGraphExec_t ready;
    cudaGraphCreate(&graph, 0);
    cudaGraphCreate(&child, 0);
    cudaGraphAddKernelNode(&inner, child, NULL, 0, appending(values, COUNT, 4));

    // The copy is added first, and runs nearly last.
    cudaGraphAddMemcpyNode1D(&copy, graph, NULL, 0, on_host, values, COUNT * sizeof(int),
                             cudaMemcpyDeviceToHost);
    const cudaMemsetParams ones = {values, 0, 1, sizeof(int), COUNT, 1},
                           odd = {values, 0, 1, 3, 2, 1};
    cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &ones);
    cudaGraphAddKernelNode(&halves[0], graph, &fill, 1, appending(values, COUNT / 2, 2));
    cudaGraphAddKernelNode(&halves[1], graph, &fill, 1,
                           appending(values + COUNT / 2, COUNT / 2, 3));
    cudaGraphAddEmptyNode(&join, graph, halves, 2);
    cudaGraphAddChildGraphNode(&nested, graph, &join, 1, child);
#if CUDART_VERSION >= 13000
#define NO_EDGE_DATA NULL,
#else
#define NO_EDGE_DATA
#endif
    cudaGraphAddDependencies(graph, &nested, &copy, NO_EDGE_DATA 1);
    const cudaHostNodeParams printing = {print, (void *)"graph"};
    cudaGraphAddHostNode(&report, graph, &copy, 1, &printing);
    SHOW(cudaGraphAddMemsetNode(&spare, graph, NULL, 0, &odd));
    SHOW(cudaGraphAddEmptyNode(&spare, graph, &inner, 1));
    size_t nodes;
    cudaGraphGetNodes(graph, NULL, &nodes);
    printf("%zu nodes\n", nodes);
    cudaGraphInstantiate(&ready, graph, 0);
    cudaGraphUpload(ready, 0);
    run(ready);

    cudaGraphKernelNodeSetParams(halves[0], appending(values, COUNT / 2, 5));
    run(ready);
    cudaGraphExecKernelNodeSetParams(ready, halves[1], appending(values + COUNT / 2, 2, 6));
    run(ready);
    cudaGraphExecUpdateResultInfo outcome;
    SHOW(cudaGraphExecUpdate(ready, child, &outcome));
    printf("outcome %d\n", outcome.result);
    SHOW(cudaGraphExecUpdate(ready, graph, &outcome));
    cudaGraphClone(&other, graph);
    cudaGraphAddDependencies(graph, &report, &fill, NO_EDGE_DATA 1);
    cudaGraphExec_t circular;
    SHOW(cudaGraphInstantiate(&circular, graph, 0));
    for (cudaGraph_t made : {graph, child, other})
        cudaGraphDestroy(made);
    run(ready);
    cudaGraphExecDestroy(ready);
}

// ---- Dynamic parallelism

__global__ void descend(int *to, int depth) {
    to[0] = 10 * to[0] + depth;
    if (depth < 3) descend<<<1, 1>>>(to, depth + 1);
    if (depth == 2) append<<<1, 1>>>(to, 7);
}

__global__ void parent(int *to) {
    append<<<1, COUNT, 0, cudaStreamTailLaunch>>>(to, 9);
    descend<<<1, 1>>>(to, 1);
    append<<<1, 2, 0, cudaStreamFireAndForget>>>(to + 1, 5);
    cudaStream_t own;
    cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
    append<<<1, 1, 0, own>>>(to + 3, 1);
    append<<<1, 1, 0, own>>>(to + 3, 2);
    cudaStreamDestroy(own);
    int *scratch;
    to[4] = cudaMalloc((void **)&scratch, 4) || cudaFree(scratch) || cudaGetLastError();
}

__global__ void each_thread_launches(int *to) {
    const unsigned own = blockIdx.x * blockDim.x + threadIdx.x;
    append<<<1, 1>>>(to + own, (int)own);
}

int main() {
    cudaMalloc(&values, COUNT * sizeof(int));
    cudaMallocHost(&on_host, COUNT * sizeof(int));
    graphs();
    cudaMemset(values, 0, COUNT * sizeof(int));
    parent<<<1, 1>>>(values);
    fetch_and_print("children");
    each_thread_launches<<<2, COUNT / 2>>>(values);
    fetch_and_print("one for each thread");
    return cudaFree(values) || cudaFreeHost(on_host);
}
