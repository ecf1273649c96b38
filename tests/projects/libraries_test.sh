# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# A library from -shared loads into any program, and all those in a process share one device.

write_libraries() {
    cat >make.cu <<'END'
__global__ void count(int *out) { out[threadIdx.x] = threadIdx.x; }
extern "C" int *make(int length) {
    int *made;
    cudaMalloc(&made, length * sizeof *made);
    count<<<1, length>>>(made);
    return made;
}
END
    cat >use.cu <<'END'
__device__ int total;
__global__ void add(const int *in) { atomicAdd(&total, FACTOR * in[threadIdx.x]); }
extern "C" int use(int *values, int length) {
    int sum = 0;
    cudaMemcpyToSymbol(total, &sum, sizeof sum);
    add<<<1, length>>>(values);
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    return cudaFree(values) ? -1 : sum;
}
END
    expect 0 ladder-cc "$@" -shared -Xcompiler -fPIC make.cu -o make.so
    expect 0 ladder-cc "$@" -shared use.cu -DFACTOR=1 -o use.so
}

# A plain C program, which knows nothing of CUDA. It unloads each library that it has used.
write_loader() {
    cc -x c - -o loader -ldl <<'END'
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int *(*make)(int) = dlsym(dlopen("./make.so", RTLD_NOW), "make");
    for (int i = 2; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW);
        int (*use)(int *, int) = dlsym(library, "use");
        printf("%d ", use(make(5), atoi(argv[1])));
        dlclose(library);
    }
}
END
}

test_dlopen_with_the_checks_and_the_profile() {
    write_libraries --nvcc none
    write_loader
    expect 0 ladder-cc --nvcc none -shared use.cu -DFACTOR=2 -o twice.so
    expect 0 ./loader 5 ./use.so ./twice.so ./use.so
    prints_only '10 20 10 '
    never warning
    LADDER_SANITIZE=1 expect 1 ./loader 6 ./use.so
    says 'use.cu:2: error: out of bounds'
    says 'make.cu:4'
    LADDER_PROFILE=1 expect 0 ./loader 5 ./use.so
    says 'Kernel count: 1 launch'
    says 'use.cu:2'
}

test_ctypes_and_a_script_that_calls_nvcc() {
    needs python3
    write_libraries --nvcc none
    cat >script.py <<'END'
import ctypes, subprocess, sys
subprocess.run("nvcc -shared -Xcompiler -fPIC use.cu -DFACTOR=3 -o thrice.so".split(), check=True)
make = ctypes.CDLL("./make.so").make
make.restype = ctypes.POINTER(ctypes.c_int)
print(ctypes.CDLL("./thrice.so").use(make(5), int(sys.argv[1])))
END
    PYTHON=python3 expect 0 run script.py 5
    prints_only 30
    PYTHON=python3 expect 1 run script.py --sanitize -- 6
    says 'use.cu:2: error: out of bounds'
}

test_a_program_with_two_runtimes_is_refused() {
    write_libraries --nvcc none
    cc -shared -x c - -o libcudart.so.13 -Wl,-soname,libcudart.so.13 <<<'int cudaFree(void *p) { return 35; }'
    cc -x c - -x none ./libcudart.so.13 ./make.so -o mixed <<<'int cudaFree(void *), *make(int); int main() { return cudaFree(make(1)); }'
    LD_LIBRARY_PATH=. expect 2 ./mixed
    says "both the emulator and NVIDIA's libcudart"
}

# glibc keeps only this much for libraries that are loaded late and need it at a fixed place.
test_the_runtime_has_few_thread_local_bytes() {
    within $(($(readelf -lW "$build/lib/libladder_runtime.so" | awk '$1 == "TLS" { print $6 }'))) 1 512
}

test_gpu_library_uses_the_card() {
    needs_gpu
    write_libraries
    write_loader
    expect 0 ./loader 5 ./use.so
    prints_only '10 '
    says_nothing
}
