# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# What a source needs comes from the preprocessor, and -arch gives the device that it names.

write_probe() {
    cat >probe.cu <<'END'
#include <stdio.h>
__global__ void show() {
#ifdef __CUDA_ARCH__
    printf("%d\n", __CUDA_ARCH__);
#endif
}
int main() {
    cudaDeviceProp device;
    int blocks;
    cudaGetDeviceProperties(&device, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, show, 256, 0);
    printf("%d.%d %d %zu ", device.major, device.minor, blocks, device.sharedMemPerBlockOptin / 1024);
    show<<<1, 1>>>();
    cudaDeviceSynchronize();
}
END
}

test_each_architecture_has_its_limits() {
    write_probe
    for pair in '75=7.5 4 64 750' '86=8.6 6 99 860' '90=9.0 8 227 900'; do
        expect 0 ladder-cc --nvcc none "-arch=sm_${pair%=*}" probe.cu -o probe
        expect 0 ./probe
        prints_only "${pair#*=}"
    done
}

test_only_a_real_include_asks_for_hopper() {
    write_probe
    printf '// See common/ptx/hopper.cuh\n#if 0\n#include "common/ptx/hopper.cuh"\n#endif\n' >>probe.cu
    expect 0 ladder-cc --nvcc none probe.cu -o probe
    expect 0 ./probe
    prints '^8.0 '
    printf '#define HEADER "common/ptx/hopper.cuh"\n#include HEADER\n' >>probe.cu
    expect 0 ladder-cc --nvcc none probe.cu -o probe
    expect 0 ./probe
    prints '^9.0 '
}

test_a_header_named_by_a_macro_is_followed() {
    printf '#define HEADER "side.h"\n#include HEADER\n__global__ void k() { printf("%%d", side()); }\n' >my.cu
    echo 'int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }' >>my.cu
    for value in 1 22; do
        printf '#include <stdio.h>\n__host__ __device__ int side() {\n#ifdef __CUDA_ARCH__\nreturn %d;\n#else\nreturn 0;\n#endif\n}\n' $value >side.h
        expect 0 ladder-cc --nvcc none --if-changed my.cu -o my
        expect 0 ./my
        prints_only $value
    done
}

test_an_operand_of_the_wrong_size_is_refused() {
    printf '__global__ void k(long *p) {\n asm("mov.u32 %%0, 1;" : "=r"(*p));\n}\n' >my.cu
    expect 1 ladder-cc --nvcc none -c my.cu
    says 'my.cu:2'
}

test_pytorchs_macros_take_away_halfs_operators() {
    printf '#include <cuda_fp16.h>\n__global__ void k(half *p) {\n p[0] = p[1] + p[2];\n}\n' >my.cu
    expect 0 ladder-cc --nvcc none -c my.cu
    expect 1 ladder-cc --nvcc none -c my.cu -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__
    says 'my.cu:3'
}

test_a_generator_that_we_lack_is_refused() {
    printf '#include <curand.h>\nint main() { curandGenerator_t g;\n return curandCreateGenerator(&g, CURAND_RNG_PSEUDO_MT19937); }\n' >my.cu
    ! { ladder-cc --nvcc none my.cu -lcurand -o my && ./my; } 2>err || fail "it gives numbers"
    says MT19937
}

test_slow_too_many_registers_fail_the_launch() {
    needs_nvcc
    cat >my.cu <<'END'
#include <stdio.h>
__global__ void k(volatile float *p) {
    float kept[100];
#pragma unroll
    for (int i = 0; i < 100; i++) kept[i] = p[i];
#pragma unroll
    for (int i = 0; i < 100; i++) p[i] = kept[99 - i];
}
int main() {
    float *p;
    cudaMalloc(&p, 400), cudaMemset(p, 0, 400);
    k<<<1, 1024>>>(p);
    puts(cudaGetErrorName(cudaGetLastError()));
}
END
    expect 0 ladder-cc -arch=sm_80 my.cu -o my
    expect 0 ./my
    prints_only cudaErrorLaunchOutOfResources
}

test_a_gpu_newer_than_the_toolkit_gets_its_newest_code() {
    needs_nvcc
    write_probe
    LD_LIBRARY_PATH=$build/tests/fake_driver FAKE_CAPABILITY=250 FAKE_CONTEXT=0 LADDER_DEVICE=auto \
        expect 0 ladder-cc --builds gpu --verbose probe.cu -o probe
    says "$("$CUDACXX" --list-gpu-arch | sort -V | tail -n 1)"
}
