# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Each reason for which a GPU is unusable gets its own words, from a driver that only pretends.

falls_back() {
    local run=(env "${@:2}" "LD_LIBRARY_PATH=$build/tests/fake_driver")
    LADDER_DEVICE=auto expect 0 "${run[@]}" ./program
    says "running on the CPU emulator, because .*$1"
    equal "$(wc -l <err)" 1
    prints_only 'CPU emulator'
    LADDER_DEVICE=gpu expect 3 "${run[@]}" ./program
    says "no usable GPU: .*$1"
}

write_program() {
    cat >name.cu <<'END'
#include <stdio.h>
int main() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    puts(device.name);
}
END
}

test_reasons() {
    needs_nvcc
    write_program
    compile gpu,cpu name.cu
    local toolkit major
    toolkit=$("$CUDACXX" --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
    major=${toolkit%.*}
    falls_back 'no NVIDIA driver' FAKE_VERSION=0
    falls_back "supports CUDA 11.4, and this program was built with CUDA $toolkit" FAKE_VERSION=11040
    falls_back 'finds no GPU' -u CUDA_VISIBLE_DEVICES FAKE_INIT=100
    falls_back "CUDA_VISIBLE_DEVICES='' hides" FAKE_INIT=100 CUDA_VISIBLE_DEVICES=
    falls_back 'does not start, with error 803' FAKE_INIT=803
    falls_back 'built for sm_80 compute_80, and the Fake GPU is sm_75 .*-arch=sm_75' FAKE_CAPABILITY=75
    falls_back 'out of memory' FAKE_CAPABILITY=86
    falls_back 'busy' FAKE_CAPABILITY=90 FAKE_CONTEXT=46
    [[ $toolkit == *.0 ]] || falls_back "PTX, from CUDA $toolkit, is newer than the driver.*-arch=sm_90" FAKE_CAPABILITY=90 FAKE_VERSION=$((major * 1000))
}

test_built_without_nvcc() {
    write_program
    expect 0 ladder-cc --nvcc none name.cu -o program
    falls_back 'built without nvcc'
}
