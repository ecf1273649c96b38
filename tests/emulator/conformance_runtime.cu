// Prints what the runtime's calls return. conformance_runtime.txt is a real GPU's output.
#include <stdio.h>

static void show(const char *call, cudaError_t status) {
    // CUDA 12 and 13 give different codes for a bad launch shape.
    if (status == cudaErrorInvalidConfiguration && strstr(call, "launch("))
        status = cudaErrorInvalidValue;
    printf("%s: %d %s\n", call, status, cudaGetErrorName(status));
    cudaGetLastError();
}
#define SHOW(call) show(#call, call)
#define PRINT(value) printf("%s = %lld\n", #value, (long long)(value))

__constant__ int factors[4];
__device__ int total;

__global__ void scale(int *values) {
    values[threadIdx.x] *= factors[threadIdx.x];
    atomicAdd(&total, values[threadIdx.x]);
}

__global__ void nothing() {}

static cudaError_t launch(dim3 grid, dim3 block, size_t shared_bytes = 0) {
    nothing<<<grid, block, shared_bytes>>>();
    return cudaGetLastError();
}

static void launch_limits() {
    SHOW(launch(1, 1024));
    SHOW(launch(1, 1025));
    SHOW(launch(0, 1));
    SHOW(launch(1, 0));
    SHOW(launch(1, dim3(32, 32, 2)));
    SHOW(launch(1, dim3(1, 1, 64)));
    SHOW(launch(1, dim3(1, 1, 65)));
    SHOW(launch(65536, 1));
    SHOW(launch(dim3(1, 65535), 1));
    SHOW(launch(dim3(1, 65536), 1));
    SHOW(launch(dim3(1, 1, 65536), 1));
    SHOW(launch(1u << 31, 1));
    SHOW(launch(1, 1, 48 << 10));
    SHOW(launch(1, 1, (48 << 10) + 1));
}

static void errors_and_devices() {
    void *huge;
    PRINT(cudaMalloc(&huge, (size_t)1 << 50));
    PRINT(cudaDeviceSynchronize());
    PRINT(cudaPeekAtLastError());
    PRINT(cudaGetLastError());
    PRINT(cudaGetLastError());
    const int codes[] = {0, 1, 2, 9, 13, 21, 35, 100, 101, 209, 400, 600, 700, 701, 716, 719};
    for (int code : codes)
        printf("%s: %s\n", cudaGetErrorName((cudaError_t)code),
               cudaGetErrorString((cudaError_t)code));

    cudaDeviceProp device;
    SHOW(cudaSetDevice(1000));
    SHOW(cudaGetDeviceProperties(&device, 1000));
    SHOW(cudaGetDeviceProperties(&device, 0));
    PRINT(device.warpSize);
    PRINT(device.maxThreadsPerBlock);
    PRINT(device.maxGridSize[0]);
    PRINT(device.totalConstMem);
    PRINT(device.sharedMemPerBlock);
}

static void memory_and_symbols() {
    int host[4] = {1, 2, 3, 4}, sum = 0, *device;
    size_t bytes;
    SHOW(cudaMalloc(&device, 0));
    PRINT(device == NULL);
    SHOW(cudaMalloc(&device, sizeof host));
    PRINT((size_t)device % 256);
    SHOW(cudaMemset(device, 1, sizeof host));
    SHOW(cudaMemcpy(&sum, device, sizeof sum, cudaMemcpyDefault));
    PRINT(sum);
    SHOW(cudaMemcpy(device, host, sizeof host, (cudaMemcpyKind)7));
    SHOW(cudaMemcpy(NULL, host, sizeof host, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device + 1, host, sizeof host, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(host, 0, sizeof host));
    SHOW(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToSymbol(factors, host, sizeof host));
    SHOW(cudaMemcpyToSymbol(factors, host, sizeof host, 4));
    SHOW(cudaMemcpyToSymbol(factors, host, 4, 12));
    SHOW(cudaMemcpyToSymbol("factors", host, 4));
    SHOW(cudaGetSymbolSize(&bytes, factors));
    PRINT(bytes);
    scale<<<1, 4>>>(device);
    SHOW(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
    PRINT(sum);
    SHOW(cudaFree(NULL));
    SHOW(cudaFree(device + 1));
    SHOW(cudaFree(device));
    SHOW(cudaFree(device));
}

static void CUDART_CB count_call(void *calls) {
    ++*(int *)calls;
}

static void streams_and_events() {
    int *pinned, *mapped, calls = 0;
    float milliseconds = -1;
    cudaStream_t stream;
    cudaEvent_t start, stop, untimed;
    SHOW(cudaHostAlloc(&pinned, 4 * sizeof(int), cudaHostAllocMapped | cudaHostAllocPortable));
    SHOW(cudaHostGetDevicePointer(&mapped, pinned, 0));
    for (int i = 0; i < 4; i++)
        pinned[i] = 10;
    SHOW(cudaStreamCreate(&stream));
    SHOW(cudaEventCreate(&start));
    SHOW(cudaEventCreate(&stop));
    SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    SHOW(cudaEventElapsedTime(&milliseconds, start, stop));
    SHOW(cudaEventRecord(start, stream));
    scale<<<1, 4, 0, stream>>>(mapped);
    SHOW(cudaLaunchHostFunc(stream, count_call, &calls));
    SHOW(cudaEventRecord(stop, stream));
    SHOW(cudaEventRecord(untimed, stream));
    SHOW(cudaStreamSynchronize(stream));
    SHOW(cudaStreamQuery(stream));
    SHOW(cudaEventQuery(stop));
    SHOW(cudaEventElapsedTime(&milliseconds, start, untimed));
    SHOW(cudaEventElapsedTime(&milliseconds, start, stop));
    PRINT(milliseconds >= 0);
    PRINT(pinned[2]);
    PRINT(calls);
    SHOW(cudaEventDestroy(start));
    cudaEventDestroy(stop);
    cudaEventDestroy(untimed);
    SHOW(cudaStreamDestroy(stream));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(pinned));
}

int main() {
    launch_limits();
    errors_and_devices();
    memory_and_symbols();
    streams_and_events();
    SHOW(cudaDeviceReset());
}
