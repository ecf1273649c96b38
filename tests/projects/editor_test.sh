# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# clangd finds no error in a right program, and still finds one in a wrong program.

# Only the diagnostics matter, so clangd tries its other features on one line alone.
editor_errors() {
    clangd --check="$1" --check-lines=1 >out 2>err || true
    says 'All checks completed'
    grep -E '^E\[[^]]*\] \[' err || true
}

test_slow_no_lesson_has_an_error() {
    needs clangd
    local lesson file
    for lesson in "${examples[@]}" "${further[@]/#/further/}"; do
        mkdir -p "checkout/$lesson"
        cp -r "$root/$lesson"/* "checkout/$lesson/"
    done
    expect 0 run editor checkout
    for file in checkout/*/*.cu{,h} checkout/further/*/exercise.cuh; do # each exercise includes its kernels
        equal "$file: $(editor_errors "$file")" "$file: "
    done
}

test_a_users_folder() {
    needs clangd
    cat >my.cu <<'END'
#include <cuda_fp16.h>
#include "common/book.h"
__global__ void sum(half *out) {
    __shared__ float cache[32];
    cache[threadIdx.x] = __shfl_down_sync(~0u, sqrtf(blockIdx.x), 1);
    __syncthreads();
    *out = __float2half(atomicAdd(cache, min(1, 2)));
}
int main() { sum<<<1, 32, 0, 0>>>(nullptr); HANDLE_ERROR(cudaDeviceSynchronize()); }
END
    expect 0 run editor
    equal "$(editor_errors my.cu)" ''
    sed -i 's/threadIdx/threadIndex/' my.cu
    [[ $(editor_errors my.cu) == *threadIndex* ]] || fail "it missed a misspelling"

    echo 'Diagnostics: {}' >.clangd
    expect 2 run editor
    equal "$(<.clangd)" 'Diagnostics: {}'
}
