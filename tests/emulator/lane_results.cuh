// For the conformance programs of PTX. Each thread gives an instruction operands of its own, and a
// line has one thread's result and a hash of them all. With -DEVERY_LANE, it has each one's.
#include <stdint.h>
#include <stdio.h>

__host__ __device__ inline unsigned mix(unsigned x) {
    x = (x + 0x9E3779B9) * 0x85EBCA6B;
    return (x ^ x >> 15) * 0xC2B2AE35;
}

// The whole block calls this.
__device__ __noinline__ void show(const char *name, const void *result, int bytes) {
    __shared__ unsigned hashes[256];
    unsigned hash = threadIdx.x, first[2] = {0, 0};
    for (int i = 0; i < bytes; i++) {
        const unsigned byte = ((const unsigned char *)result)[i];
        hash = mix(hash ^ byte);
        if (i < 8) first[i / 4] |= byte << i % 4 * 8;
    }
    hashes[threadIdx.x] = hash;
    __syncthreads();
    for (unsigned t = 0; threadIdx.x == 21 && t < blockDim.x; t++)
        hash = mix(hash ^ hashes[t]);
    if (threadIdx.x == 21) printf("%s: %08x, all %08x\n", name, first[0], hash);
#ifdef EVERY_LANE
    for (unsigned t = 0; t < blockDim.x; t++, __syncthreads())
        if (t == threadIdx.x)
            printf("  %s lane %u: %08x%08x %08x\n", name, t, first[1], first[0], hashes[t]);
#endif
    __syncthreads();
}

__device__ inline unsigned shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}
