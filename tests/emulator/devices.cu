// devices CASE: programs for two GPUs, right and wrong.
#include <string>

#include "common/book.h"

const int N = 64;
const size_t BYTES = N * sizeof(float);

__constant__ float factor = 1;

__global__ void fill(float *out, float value) {
    out[threadIdx.x] = value * factor; // the store
}

__global__ void stage(float *out) {
    extern __shared__ float staged[];
    out[threadIdx.x] = staged[threadIdx.x] = 1;
}

static float *on[2];

static float last_of(const float *array) {
    float value = 0;
    HANDLE_ERROR(cudaMemcpy(&value, array + N - 1, sizeof value, cudaMemcpyDefault));
    return value;
}

static void print(cudaError_t error) {
    printf("%s ", cudaGetErrorName(error));
    cudaGetLastError();
}

// Device 1 is current when each case starts.
static void copies_and_peers() {
    const float two = 2;
    HANDLE_ERROR(cudaMemcpyToSymbol(factor, &two, sizeof two));
    fill<<<1, N>>>(on[1], 5);
    HANDLE_ERROR(cudaSetDevice(0));
    fill<<<1, N>>>(on[0], 3);
    printf("%g %g ", last_of(on[0]), last_of(on[1]));
    HANDLE_ERROR(cudaSetDevice(1));
    fill<<<1, N>>>(on[1], 6);
    HANDLE_ERROR(cudaSetDevice(0));
    HANDLE_ERROR(cudaMemcpyPeer(on[0], 0, on[1], 1, BYTES));
    HANDLE_ERROR(cudaDeviceEnablePeerAccess(1, 0));
    fill<<<1, N>>>(on[1], 7);
    cudaPointerAttributes attributes;
    HANDLE_ERROR(cudaPointerGetAttributes(&attributes, on[1]));
    printf("%g %g %d ", last_of(on[0]), last_of(on[1]), attributes.device);
    HANDLE_ERROR(cudaDeviceReset());
    on[0] = nullptr;
    printf("%g\n", last_of(on[1]));
}

static void refusals() {
    const int LARGE = 60 << 10;
    cudaStream_t stream;
    cudaEvent_t event;
    HANDLE_ERROR(cudaStreamCreate(&stream));
    HANDLE_ERROR(cudaEventCreate(&event));
    HANDLE_ERROR(cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, LARGE));
    HANDLE_ERROR(cudaSetDevice(0));
    fill<<<1, N, 0, stream>>>(on[0], 1);
    print(cudaGetLastError());
    print(cudaEventRecord(event));
    stage<<<1, N, LARGE>>>(on[0]);
    print(cudaGetLastError());
    print(cudaDeviceDisablePeerAccess(1));
    HANDLE_ERROR(cudaDeviceEnablePeerAccess(1, 0));
    print(cudaDeviceEnablePeerAccess(1, 0));
    print(cudaSetDevice(2));
    puts("");
}

static void share(bool waits) {
    cudaEvent_t filled;
    HANDLE_ERROR(cudaEventCreate(&filled));
    fill<<<1, N>>>(on[1], 1);
    HANDLE_ERROR(cudaEventRecord(filled));
    HANDLE_ERROR(cudaSetDevice(0));
    HANDLE_ERROR(waits ? cudaStreamWaitEvent(0, filled) : cudaDeviceSynchronize());
    HANDLE_ERROR(cudaMemcpyPeerAsync(on[0], 0, on[1], 1, BYTES)); // the copy
}

int main(int, char **arguments) {
    const std::string name = arguments[1];
    for (int device = 0; device < 2; device++) {
        HANDLE_ERROR(cudaSetDevice(device));
        HANDLE_ERROR(cudaMalloc(&on[device], BYTES)); // the allocation
    }
    if (name == "right") copies_and_peers();
    if (name == "refusals") refusals();
    if (name == "waits" || name == "races") share(name == "waits");
    if (name == "one_way") {
        HANDLE_ERROR(cudaDeviceEnablePeerAccess(0, 0));
        HANDLE_ERROR(cudaSetDevice(0));
        fill<<<1, N>>>(on[1], 1);
    }
    for (float *array : on)
        HANDLE_ERROR(cudaFree(array));
}
