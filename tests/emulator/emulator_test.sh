# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The emulator agrees with a GPU, and explains mistakes.

conforms() {
    expect 0 ./program
    sed '/^ \*\* On entry/d' out | diff - "$tests/emulator/conformance_$1.txt" # cuBLAS prints those
}

conforms_with_and_without_checks() {
    compile gpu,cpu,sanitize "$tests/emulator/conformance_$1.cu"
    conforms "$1"
    LADDER_SANITIZE=1 conforms "$1"
}

test_intrinsics_conform() {
    conforms_with_and_without_checks device
}

test_runtime_conforms() {
    conforms_with_and_without_checks runtime
    says 'conformance_runtime.cu:[0-9]+: note: nothing<<<.*did not run: a block holds at most 1024 threads'
}

test_arithmetic_conforms() {
    conforms_with_and_without_checks arithmetic
}

test_slow_the_hosts_flags_leave_device_arithmetic_alone() {
    compile cpu "$tests/emulator/conformance_arithmetic.cu" -Xcompiler -ffast-math
    conforms arithmetic
}

# How the record changes with nvcc's flags, as it does on a GPU.
arithmetic_changes() {
    compile "$LADDER_DEVICE" "$tests/emulator/conformance_arithmetic.cu" "$1"
    expect 0 ./program
    equal "$(diff out "$tests/emulator/conformance_arithmetic.txt" | sed -n 's/^< //p' | paste -sd'|')" "$2"
}

test_slow_nvccs_flags_change_arithmetic() {
    arithmetic_changes --use_fast_math 'given->tiny * 0.25f: 0|8 / given->huge > 0: 0|isnan(powf(given->minus, given->three)): 1'
    compile "$LADDER_DEVICE" "$tests/emulator/conformance_arithmetic.cu" -fmad=false
    expect 0 ./program
    grep -qxF 'a[0] * a[0] - square: 0' out || fail "a product and a sum still fuse"
    arithmetic_changes -ftz=true 'given->tiny * 0.25f: 0'
}

test_gpu_nvccs_flags_change_arithmetic() {
    needs_gpu
    test_slow_nvccs_flags_change_arithmetic
}

test_generators_and_long_sums_conform() {
    needs_cblas
    compile cpu "$tests/emulator/conformance_generators.cu" -lcublas -lcurand
    conforms generators
}

test_limits_conform() {
    conforms_with_and_without_checks limits
}

test_slow_maths_conforms() {
    compile cpu,sanitize "$tests/emulator/conformance_maths.cu" -O0
    for checks in 0 1; do LADDER_SANITIZE=$checks conforms maths; done
}

# These two make mistakes on purpose, which --sanitize would fail.
test_capture_conforms() {
    compile cpu,sanitize "$tests/emulator/conformance_capture.cu"
    for checks in '' 0; do LADDER_SANITIZE=$checks conforms capture; done
}

test_arguments_conform() {
    needs_cblas
    compile cpu "$tests/emulator/conformance_arguments.cu" -lcublas
    conforms arguments
}

test_gpu_gives_the_recorded_output() {
    needs_gpu
    for part in device runtime limits groups textures launching maths capture arguments arithmetic generators; do
        compile gpu "$tests/emulator/conformance_$part.cu" -lcublas -lcurand
        conforms $part
    done
}

test_gpu_hopper_gives_the_recorded_output() {
    needs_gpu
    [[ $(nvidia-smi --query-gpu=compute_cap --format=csv,noheader) == 9.0* ]] || skip "the record is of a Hopper"
    for part in ptx hopper nodes narrow; do
        local flags=(-lcublas -lcublasLt)
        [[ $part != nodes ]] || flags=(-rdc=true)
        expect 0 ladder-cc --builds gpu -arch=sm_90a "$tests/emulator/conformance_$part.cu" "${flags[@]}" -o program
        conforms $part
    done
}

# compile_as_hopper PART FLAG...
compile_as_hopper() {
    expect 0 ladder-cc --builds cpu,sanitize -arch=sm_90a -Wall -Wextra -Werror "$tests/emulator/conformance_$1.cu" "${@:2}" -o program
}

test_ptx_conforms() {
    compile_as_hopper ptx
    for checks in 0 1; do LADDER_SANITIZE=$checks conforms ptx; done
}

# Its only findings are for the tensor maps that it asks to have refused.
test_hopper_conforms() {
    compile_as_hopper hopper
    LADDER_SANITIZE=0 conforms hopper
    conforms hopper
    equal "$(grep -E ': (warning|error): ' err | cut -d' ' -f2-)" 'warning: a library call failed'
}

test_graph_nodes_and_child_launches_conform() {
    compile cpu,sanitize "$tests/emulator/conformance_nodes.cu" -rdc=true
    for checks in 0 1; do LADDER_SANITIZE=$checks conforms nodes; done
}

test_narrow_types_conform() {
    needs_cblas
    compile cpu "$tests/emulator/conformance_narrow.cu" -lcublas -lcublasLt
    conforms narrow
}

test_every_ptx_instruction_has_a_record() {
    local name count=0
    while read -r name; do
        grep -qE "[\" ]${name}[.; \"]" "$tests"/emulator/conformance_{ptx,hopper}.cu || fail "no conformance program has $name"
        count=$((count + 1))
    done < <(sed -nE 's/^ *X\(\w+, "([^"]+)".*/\1/p' "$root/toolchain/ptx/instructions.h")
    within $count 120 999
}

diagnosed() {
    expect 0 ./program "$1" clean
    says_nothing
    expect 1 ./program "$1"
    local place='faults.cu:[0-9]+.*'
    ! grep -qF "at $1" "$tests/emulator/faults.cu" || place=$(place_of "$tests/emulator/faults.cu" "at $1")
    says "$place: error: $2"
    [[ $1 == device_pointer ]] || says 'in kernel [a-z_]+, block \([0-9],0,0\), thread \([0-9]+,0,0\)'
}

test_diagnoses() {
    compile cpu,sanitize "$tests/emulator/faults.cu"
    for checks in 0 1; do
        export LADDER_SANITIZE=$checks
        diagnosed barrier_in_branch 'divergent barrier'
        diagnosed two_barriers 'divergent barrier'
        diagnosed shuffle_in_branch 'warp operation cannot complete'
        diagnosed mask_without_self 'warp operation cannot complete'
        diagnosed deep_recursion 'stack overflow'
        diagnosed failed_assertion 'the kernel stopped itself'
    done
    diagnosed shared_race 'race in shared memory'
    says "reads at .*$(place_of "$tests/emulator/faults.cu" 'other half')"
    diagnosed warp_race 'race in shared memory'
    diagnosed global_race 'race in global memory'
    diagnosed differing_writes 'race in global memory'
    diagnosed blocks_without_lock 'race in global memory'
    diagnosed unwritten_shared 'read of unwritten shared memory'
    diagnosed past_global 'out of bounds in global memory'
    says 'element 64, where there are 64'
    diagnosed before_global 'out of bounds in global memory'
    diagnosed past_shared 'out of bounds in shared memory'
    diagnosed past_dynamic_shared 'out of bounds in shared memory'
    diagnosed past_row 'out of bounds in an array'
    diagnosed misaligned 'misaligned access'
    diagnosed after_free 'use after free'
    diagnosed host_pointer 'host pointer in a kernel'
    diagnosed null_pointer 'null pointer in a kernel'
    diagnosed constant_write 'write to constant memory'
    diagnosed device_pointer 'device pointer used on the host'
}

test_a_program_may_use_the_emulators_inner_names() {
    echo 'int arena = 1, tell = 2; int main() { return cudaDeviceSynchronize() + arena + tell; }' >names.cu
    compile cpu,sanitize names.cu
    expect 3 ./program
}

test_managed_memory() {
    cat >managed.cu <<'END'
#include <stdio.h>
__managed__ int total;
__global__ void add(const int *values) { atomicAdd(&total, values[threadIdx.x]); }
int main() {
    int *values;
    cudaMallocManaged(&values, 2 * sizeof(int));
    values[0] = total = 2, values[1] = 3;
    add<<<1, 2>>>(values);
    cudaDeviceSynchronize();
    printf("%d %d\n", total, cudaFree(values));
}
END
    compile gpu,cpu,sanitize managed.cu
    for checks in 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        prints_only '7 0'
    done
}

test_slow_groups_conform() {
    conforms_with_and_without_checks groups
    says_nothing
}

test_textures_conform() {
    conforms_with_and_without_checks textures
    says_nothing
}

test_launching_conforms() {
    conforms_with_and_without_checks launching
    says_nothing
}

test_libraries_conform() {
    needs_cblas
    compile cpu,sanitize "$tests/emulator/conformance_libraries.cu" -lcublas -lcurand
    for checks in 0 1; do
        LADDER_SANITIZE=$checks conforms libraries
        says_nothing
    done
}

test_gpu_libraries_give_the_recorded_output() {
    needs_gpu
    compile gpu "$tests/emulator/conformance_libraries.cu" -lcublas -lcurand
    conforms libraries
    compile gpu "$tests/programs/thrust.cu"
    expect 0 ./program
    prints_only '5 6 3969 85344'
}

test_slow_thrust() {
    ladder-cc --nvcc none "$tests/programs/thrust.cu" -o program 2>err || { says libthrust-dev && skip "Thrust is not installed"; }
    for checks in 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        prints_only '5 6 3969 85344'
        says_nothing
    done
    expect 0 ./program wrong
    says "$(place_of "$tests/programs/thrust.cu" '* 37'): warning: out of bounds"
}
