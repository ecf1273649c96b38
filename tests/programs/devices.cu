// Device queries, with fields and calls that CUDA 13 dropped.
#include "../common/book.h"

int main(void) {
    int count, chosen;
    cudaDeviceProp wanted, found;
    HANDLE_ERROR(cudaGetDeviceCount(&count));
    memset(&wanted, 0, sizeof(cudaDeviceProp));
    wanted.major = 1;
    wanted.minor = 3;
    HANDLE_ERROR(cudaChooseDevice(&chosen, &wanted));
    HANDLE_ERROR(cudaSetDevice(chosen));
    HANDLE_ERROR(cudaGetDeviceProperties(&found, chosen));
    HandleError(cudaDeviceSynchronize(), __FILE__, __LINE__);
    printf("chosen %d, warp %d, overlap %d, clock %d, timeout %d\n",
           chosen<count, found.warpSize, found.deviceOverlap, found.clockRate> 0,
           found.kernelExecTimeoutEnabled <= 1);
}
