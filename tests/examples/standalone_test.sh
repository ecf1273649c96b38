# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Each NAME.cu stands alone, agrees with its ladder, and notices a broken kernel.

# An edit to the kernel alone.
declare -A breakage=(
    [vector_add]='s/if (i < n) c\[i\] = a\[i\] + b/if (i < n) c[i] = a[i] - b/'
    [dist_array]='s/if (i < n) out/if (i < n - 1) out/'
    [julia]='s/im = fmaf(2 \* re, im, C_IM)/im = fmaf(2 * re, im, -C_IM)/'
    [ripple]='/^__global__/,/^}/s/d \/ 10 - phase/d \/ 10 + phase/'
    [shared_sync]='s/\[TILE - 1 - threadIdx.x\]/[threadIdx.x]/'
    [dot_product]='s/half > 0/half > 1/'
    [ray_constant]='/^__global__/,/^}/s/int i = 0/int i = 100/'
)

export LADDER_FRAMES=2

agrees_with_the_ladder() {
    LADDER_OUTPUT=alone.png expect 0 ./program
    mv out alone
    case $1 in
    vector_add) diff <(grep ' = ' alone) <(vector_add --size 10 --print | grep ' = ') ;;
    dist_array) diff <(grep '^i = ' alone) <(dist_array --print | sed -n 's/^block [01]: //p' | sort -k3n) ;;
    dot_product)
        needs python3
        expect 0 dot_product --kernel shared --json
        equal "$(sed -n 's/^[GC]PU: //p' alone | xargs)" "$(json_value value <out) $(json_value reference <out)"
        ;;
    *)
        expect 0 "$1" --kernel "$("$1" --list | grep -m1 -oE '^(threads|constant)')" --output ladder.png
        equal "$(picture size alone.png)" "$(picture size ladder.png)"
        within "$(picture differ alone.png ladder.png)" 0 "$([[ $1 == julia ]] && echo 0 || echo 1)"
        ;;
    esac
}

copied_out() {
    [[ -v breakage[$1] ]] || skip "this example has no standalone program"
    cp "$root/$1/$1.cu" copy.cu
    compile "$LADDER_DEVICE" copy.cu
    agrees_with_the_ladder "$1"

    sed "${breakage[$1]}" copy.cu >broken.cu
    equal "$(diff copy.cu broken.cu | grep -c '^>')" 1
    compile "$LADDER_DEVICE" broken.cu
    LADDER_OUTPUT=broken.png expect 1 ./program
    prints '^[1-9][0-9]* of [0-9]+ [a-z]+ differ|relative error: [0-9.]+e-01'
}

each_emulated() {
    copied_out "$1"
    within "$(wc -l <copy.cu)" 30 119
    equal "$(grep '#include' copy.cu | grep -cvE '<[a-z]+\.h>|"common/(book|cpu_bitmap|cpu_anim)\.h"')" 0
}

each_gpu() {
    needs_gpu
    copied_out "$1"
}

test_run_takes_one() {
    CUDAARCHS=80 expect 0 run "$root/vector_add/vector_add.cu"
    prints '^0 of 1000 sums differ'
    says_nothing
}

with_plain_nvcc() {
    needs_nvcc
    needs pkg-config
    local example flags
    expect 0 cmake --install "$build" --prefix installed
    read -r -a flags < <(PKG_CONFIG_PATH=$PWD/installed/lib/pkgconfig pkg-config --cflags --libs cuda-ladder)
    for example in "${!breakage[@]}"; do
        cp "$root/$example/$example.cu" .
        expect 0 "$CUDACXX" "$example.cu" "${flags[@]}" -o program
        "$1" "$example"
    done
}

finds_no_device() {
    CUDA_VISIBLE_DEVICES='' expect 1 ./program
    says 'There is no usable GPU: '
}

test_slow_plain_nvcc() {
    with_plain_nvcc finds_no_device
}

test_gpu_plain_nvcc() {
    needs_gpu
    with_plain_nvcc agrees_with_the_ladder
}
