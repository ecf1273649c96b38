// What stream capture allows and forbids, and some edges of the runtime. Each line gives error
// codes.
#include <stdio.h>

__global__ void add(int *total, const int *more) {
    *total += more ? *more : 1;
}

static cudaStream_t stream, other;
static cudaEvent_t event, earlier;
static int *total, *spare, *pinned, on_host;

// Prints what the call returns during a capture, and then what the capture's end does.
template <class Call>
static void during(const char *name, cudaStreamCaptureMode mode, unsigned flags, Call call) {
    cudaGraph_t graph = nullptr;
    cudaStreamCreateWithFlags(&stream, flags);
    cudaStreamCreate(&other);
    cudaEventCreate(&event);
    cudaEventCreate(&earlier);
    cudaMalloc(&spare, sizeof(int));
    cudaMallocHost(&pinned, sizeof(int));
    cudaEventRecord(earlier, other);
    cudaDeviceSynchronize();
    cudaStreamBeginCapture(stream, mode);
    add<<<1, 1, 0, stream>>>(total, nullptr);
    cudaEventRecord(event, stream);
    const cudaError_t result = call(), end = cudaStreamEndCapture(stream, &graph);
    printf("%s%d/%d%s", name, result, end, mode == cudaStreamCaptureModeRelaxed ? "\n" : " ");
    cudaGetLastError();
}

template <class Call> static void in_each_mode(const char *name, Call call) {
    during(name, cudaStreamCaptureModeGlobal, cudaStreamDefault, call);
    during("", cudaStreamCaptureModeGlobal, cudaStreamNonBlocking, call);
    during("", cudaStreamCaptureModeThreadLocal, cudaStreamDefault, call);
    during("", cudaStreamCaptureModeRelaxed, cudaStreamDefault, call);
}
#define TRY(...) in_each_mode(#__VA_ARGS__ ": ", [] { return __VA_ARGS__; })

static cudaError_t fork_stream(bool works, bool joins) {
    cudaStreamWaitEvent(other, event);
    if (works) add<<<1, 1, 0, other>>>(spare, nullptr);
    if (joins) cudaEventRecord(event, other);
    return joins ? cudaStreamWaitEvent(stream, event) : cudaSuccess;
}

static cudaError_t merge_two_captures() {
    cudaGraph_t graph;
    cudaStreamBeginCapture(other, cudaStreamCaptureModeRelaxed);
    const cudaError_t result = cudaStreamWaitEvent(other, event);
    cudaStreamEndCapture(other, &graph);
    return result;
}

static void forbidden_calls() {
    static float milliseconds;
    static size_t bytes;
    static cudaGraph_t graph;
    static cudaStream_t another;
    static int *made;
    TRY(cudaMalloc(&made, 4));
    TRY(cudaMallocPitch(&made, &bytes, 4, 4));
    TRY(cudaMallocHost(&made, 4));
    TRY(cudaFree(spare));
    TRY(cudaFree(nullptr));
    TRY(cudaFreeHost(pinned));
    TRY(cudaMemGetInfo(&bytes, &bytes));
    TRY(cudaMemset(spare, 0, 4));
    TRY(cudaMemcpy(spare, &on_host, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyAsync(spare, &on_host, 4, cudaMemcpyHostToDevice, stream));
    TRY(cudaStreamCreate(&another));
    TRY(cudaDeviceSynchronize());
    TRY(cudaStreamSynchronize(stream));
    TRY(cudaStreamSynchronize(other));
    TRY(cudaStreamSynchronize(0));
    TRY(cudaStreamQuery(stream));
    TRY(cudaStreamQuery(other));
    TRY(cudaEventRecord(earlier, 0));
    TRY(cudaEventSynchronize(event));
    TRY(cudaEventSynchronize(earlier));
    TRY(cudaEventQuery(event));
    TRY(cudaEventQuery(earlier));
    TRY(cudaEventElapsedTime(&milliseconds, earlier, event));
    TRY(cudaStreamWaitEvent(stream, earlier));
    TRY(cudaStreamWaitEvent(0, event));
    TRY(cudaStreamEndCapture(other, &graph));
    TRY(fork_stream(true, true));
    TRY(fork_stream(true, false));
    TRY(fork_stream(false, false));
    TRY(merge_two_captures());
    TRY(cudaFreeAsync(spare, stream));
    printf("after the capture: %d ", cudaEventSynchronize(event));
    printf("%d\n", cudaEventElapsedTime(&milliseconds, earlier, event));
    cudaGetLastError();
}

static void graph_memory(bool frees) {
    int *scratch;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    cudaMemset(total, 0, sizeof(int));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    printf("graph memory: %d", cudaMallocAsync(&scratch, sizeof(int), stream));
    cudaMemsetAsync(scratch, 0, sizeof(int), stream);
    add<<<1, 1, 0, stream>>>(scratch, nullptr);
    add<<<1, 1, 0, stream>>>(total, scratch);
    if (frees) printf(" %d", cudaFreeAsync(scratch, stream));
    printf(" %d", cudaStreamEndCapture(stream, &graph));
    cudaGraphInstantiate(&executable, graph, 0);
    for (int i = 0; i < 2; i++)
        printf(" %d", cudaGraphLaunch(executable, stream));
    if (!frees) printf(" %d", cudaFreeAsync(scratch, stream));
    printf(" %d", cudaGraphLaunch(executable, stream));
    cudaMemcpy(&on_host, total, sizeof(int), cudaMemcpyDeviceToHost);
    printf(", total %d\n", on_host);
    cudaGetLastError();
}

__device__ int variable = 5;
__constant__ int constant = 6;

static void show_pointer(const char *name, const void *pointer) {
    cudaPointerAttributes attributes;
    const cudaError_t result = cudaPointerGetAttributes(&attributes, pointer);
    printf("%s: %d, type %d, device %d, pointers %d%d\n", name, result, attributes.type,
           attributes.device, attributes.devicePointer == pointer,
           attributes.hostPointer == pointer);
}

static void symbols() {
    void *address;
    printf("no bytes: %d", cudaMemcpyToSymbol(variable, &on_host, 0));
    printf(" %d", cudaMemcpyToSymbol(variable, nullptr, 0, 400));
    printf(" %d", cudaMemcpyToSymbol(on_host, &on_host, 0));
    printf(" %d", cudaMemcpyFromSymbol(&on_host, on_host, 0));
    printf(" %d\n", cudaMemcpyToSymbol(variable, &on_host, 0, 0, cudaMemcpyDeviceToHost));
    cudaGetLastError();
    show_pointer("&variable", &variable);
    show_pointer("&constant", &constant);
    cudaGetSymbolAddress(&address, variable);
    show_pointer("its address", address);
    cudaGetSymbolAddress(&address, constant);
    show_pointer("a constant's", address);
}

static void reset() {
    size_t stack, heap;
    unsigned flags;
    cudaFuncCache cache;
    cudaFuncAttributes attributes;
    static int registered[1024];
    on_host = 9;
    cudaMemcpyToSymbol(variable, &on_host, sizeof(int));
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
    cudaDeviceSetCacheConfig(cudaFuncCachePreferL1);
    cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync);
    cudaFuncSetAttribute(add, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    cudaHostRegister(registered, sizeof registered, 0);
    cudaSetDevice(99);
    printf("reset: %d", cudaDeviceReset());
    printf(", last error %d", cudaGetLastError());
    cudaMemcpyFromSymbol(&on_host, variable, sizeof(int));
    cudaDeviceGetLimit(&stack, cudaLimitStackSize);
    cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
    cudaDeviceGetCacheConfig(&cache);
    cudaGetDeviceFlags(&flags);
    cudaFuncGetAttributes(&attributes, add);
    printf(", variable %d, stack %zu, heap %zu, cache %d, flags %u, shared %d\n", on_host, stack,
           heap, cache, flags, attributes.maxDynamicSharedSizeBytes);
    show_pointer("registered", registered);
    show_pointer("pinned", pinned);
    printf("free: %d\n", cudaFree(spare));
    cudaGetLastError();
}

int main() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    cudaMalloc(&total, sizeof(int));
    cudaMemset(total, 0, sizeof(int));
    graph_memory(true);
    graph_memory(false);
    forbidden_calls();
    symbols();
    reset();
}
