# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# NVIDIA's own CUB and libcu++ run on the emulator, and the checks see into them.

# Headers come from beside this nvcc, which is never run. Debian's lie beside /usr/bin.
from_toolkit() { needs_nvcc && nvcc=$CUDACXX; }
from_debian() {
    [[ -d /usr/include/cub && -d /usr/include/cuda ]] || skip "libcub-dev or libcu++-dev is not installed"
    nvcc=/usr/bin/true
}

build_with() { expect 0 ladder-cc --builds cpu,sanitize --nvcc "$nvcc" "$tests/programs/$1" "${@:2}" -o program; }

cub_works() {
    build_with cub.cu
    for checks in 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        equal "$(grep -c agrees out)" 6
        says_nothing
    done
}

libcudacxx_works() {
    build_with libcudacxx.cu "$@"
    for checks in 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        prints_only '4 256 1234 41664 51040'
        says_nothing
    done
}

test_slow_the_toolkits_cub() { from_toolkit; cub_works; }
test_slow_debians_cub() { from_debian; cub_works; }
test_slow_the_toolkits_libcudacxx_on_hopper() { from_toolkit; libcudacxx_works -arch=sm_90; }
test_slow_debians_libcudacxx() { from_debian; libcudacxx_works; }

test_slow_mistakes_are_named_by_the_users_line() {
    from_debian
    build_with libcudacxx.cu -DFORGETS_TO_WAIT
    LADDER_SANITIZE=1 expect 1 ./program
    says "$(place_of "$tests/programs/libcudacxx.cu" '// the early read')"
    build_with cub.cu -rdc=true -DFORGETS_A_BARRIER
    LADDER_SANITIZE=1 expect 1 ./program
    says 'error: race in shared memory'
    says "$(place_of "$tests/programs/cub.cu" '// the reuse')"
}

test_gpu_agrees() {
    needs_gpu
    expect 0 ladder-cc --builds gpu "$tests/programs/cub.cu" -o program
    expect 0 ./program
    equal "$(grep -c agrees out)" 6
    expect 0 ladder-cc --builds gpu "$tests/programs/libcudacxx.cu" -o program
    expect 0 ./program
    prints_only '4 256 1234 41664 51040'
}
