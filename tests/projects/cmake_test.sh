# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# A project that uses CMake's own CUDA language builds unchanged, with the stand-in toolkit.

write_project() {
    mkdir project
    cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(Course LANGUAGES CXX CUDA)
set(CMAKE_CUDA_ARCHITECTURES 75 86)
find_package(CUDAToolkit REQUIRED)

add_library(apart STATIC cubes.cu cube.cu)
set_target_properties(apart PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)
add_library(loaded SHARED raise.cu)
target_compile_features(loaded PRIVATE cuda_std_17)
target_compile_options(loaded PRIVATE --use_fast_math -lineinfo -Xcompiler=-Wall)

add_executable(course main.cpp)
target_link_libraries(course PRIVATE apart loaded CUDA::cudart CUDA::cublas CUDA::curand)
enable_testing()
add_test(NAME course COMMAND course)
END
    echo '__device__ int cube(int x) { return x * x * x; }' >project/cube.cu
    cat >project/cubes.cu <<'END'
__device__ int cube(int x);
__global__ void cubes(int *out) { out[threadIdx.x] = cube(threadIdx.x); }
void fill(int *out, int count) { cubes<<<1, count>>>(out); }
END
    cat >project/raise.cu <<'END'
#include "step.h"
__global__ void add(int *values) { values[threadIdx.x] += STEP; }
void raise_all(int *values, int count) { add<<<1, count>>>(values); }
END
    echo '#define STEP 1' >project/step.h
    cat >project/main.cpp <<'END'
#include <cstdio>
#include <cuda_runtime.h>
void fill(int *out, int count), raise_all(int *values, int count);
int main(int argc, char **) {
    int *values, last;
    cudaMalloc(&values, 4 * sizeof last);
    fill(values, argc == 2 ? 5 : 4);
    raise_all(values, argc == 3 ? 5 : 4);
    cudaMemcpy(&last, values + 3, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d", last);
    return cudaFree(values);
}
END
}

project_works() {
    expect 0 cmake --build built --parallel 2
    expect 0 ctest --test-dir built --no-tests=error
    expect 0 built/course
    prints_only 28
    LADDER_SANITIZE=1 expect 1 built/course static
    says 'cubes.cu:2: error: out of bounds'
    LADDER_SANITIZE=1 expect 1 built/course shared library
    says 'raise.cu:2: error: out of bounds'
    LADDER_PROFILE=1 expect 0 built/course
    says 'cubes'

    echo '#define STEP 2' >project/step.h
    expect 0 cmake --build built --parallel 2
    expect 0 built/course
    prints_only 29
}

test_run_cmake_with_make() {
    needs make
    write_project
    expect 0 run cmake -S project -B built -G 'Unix Makefiles'
    project_works
}

test_slow_an_installed_toolkit_on_the_path_with_ninja() {
    needs ninja
    write_project
    expect 0 "$(cache_value CMAKE_COMMAND)" --install "$build" --prefix "$PWD/installed"
    unset CUDACXX
    local toolkit=$PWD/installed/lib/cuda-ladder/toolkit
    export PATH=$toolkit/bin:$PATH CMAKE_LIBRARY_PATH=$toolkit/lib64
    expect 0 cmake -S project -B built -G Ninja -DCMAKE_BUILD_TYPE=Debug
    project_works
    [[ $(ldd built/course) == *"$PWD/installed/"* ]] || fail "it does not use the installed runtime"
}

test_slow_cuda_alone_and_the_old_find_module() {
    mkdir project
    cp "$root/docs/first.cu" project/
    cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.14)
project(Blog LANGUAGES CUDA CXX)
find_package(CUDA REQUIRED)
add_executable(first first.cu)
target_link_libraries(first -lglut -lGLU -lGL ${CUDA_LIBRARIES})
END
    expect 0 run cmake -S project -B built
    expect 0 cmake --build built
    expect 0 built/first
    prints_only "1 4 9 16 25"
    sed -i 's/ CXX//; /find_package/d' project/CMakeLists.txt
    expect 0 run cmake -S project -B alone
    expect 0 cmake --build alone
    expect 0 alone/first
}

test_everyday_flags_and_small_headers() {
    mkdir objects
    local header
    for header in driver_functions device_functions vector_functions builtin_types driver_types library_types host_defines sm_61_intrinsics; do
        echo "#include <$header.h>"
    done >my.cu
    echo 'int main() { return (int)make_cudaExtent(7, 1, 1).width; }' >>my.cu
    expect 0 ladder-cc -arch=sm_80 -c my.cu -odir objects -O4 -t 2 -dlto --m64 -Werror cross-execution-space-call,reorder
    never 'alone'
    expect 0 ladder-cc objects/my.o -o program
    expect 7 ./program
    expect 2 ladder-cc my.cu -Werror reorder,typo
    says "'typo' is not accepted"
}
