# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Programs in the style of the books build unchanged, and give the right output everywhere.

here=$tests/programs

gives() {
    if [[ $LADDER_DEVICE == gpu ]]; then
        compile gpu "${@:2}"
    else
        compile gpu,cpu,sanitize "${@:2}"
        LADDER_SANITIZE=1 expect 0 ./program
        prints_only "$1"
    fi
    expect 0 ./program
    prints_only "$1"
}

test_devices() {
    gives 'chosen 1, warp 32, overlap 1, clock 1, timeout 1' "$here/devices.cu"
}

test_histogram() {
    gives '0 wrong bins, 48 visits' "$here/histogram.cu"
}

test_hints_change_nothing() {
    gives '36 cudaErrorInvalidDevice' "$here/hints.cu"
}

test_host_threads() {
    gives 'sum 61440' "$here/host_threads.cu"
}

test_language() {
    gives '159 1 1 231' "$here/language.cu" -Xptxas -suppress-stack-size-warning # it recurses
}

test_slow_main_in_another_file() {
    gives '4 9' "$here/wrapper/main.c" "$here/wrapper/kernel.cu"
    gives '16 25' "$here/wrapper/main.cpp" "$here/wrapper/kernel.cu"
}

test_picture() {
    gives '' "$here/picture.cu" -lglut -lGL -lGLU
    equal "$(picture size program.png) / $(picture pixel program.png 5 2)" '120x80 / 21 20 6'
    LADDER_OUTPUT=named.png expect 0 ./program data
    prints_only 'exit with data'
    equal "$(picture differ program.png named.png)" 0
    LADDER_OUTPUT=never.png expect 1 ./program data too-many-threads
    says 'failed unnoticed'
    [[ ! -e never.png ]] || fail "a failed launch was shown"
}

test_slow_animations() {
    gives 'ended at 44' "$here/animation.cu"
    equal "$(picture frames program.png)" 44
    # Lightness 0, 1/4, 1/2 and 3/4, at hues of 180, 270, 0 and 90 degrees.
    equal "$(for x in 0 24 48 72; do picture pixel program.png $x 0; done | paste -sd,)" '0 0 0,63 0 127,255 0 0,191 255 127'
    LADDER_FRAMES=3 LADDER_OUTPUT=device.png expect 0 ./program gpu
    prints_only 'ended at 3'
    picture frame program.png 3 host3.png
    picture frame device.png 3 device3.png
    equal "$(picture differ host3.png device3.png)" 0
}

test_errors_that_were_never_read() {
    cat >silent.cu <<'END'
#include "common/book.h"
__global__ void one(int *out) { *out = 1; }
int main(int, char **argv) {
    int *out;
    cudaMalloc(&out, sizeof *out);
    one<<<1, 4096>>>(out);
    switch (*argv[1]) {
    case 'e': exit(7);
    case 'r': cudaDeviceReset(); break;
    case 'l': puts(cudaGetErrorString(cudaPeekAtLastError())); break;
    case 'h': HANDLE_ERROR(cudaMalloc(&out, (size_t)1 << 50)); break;
    case 'n': HANDLE_NULL(getenv("NO_SUCH_VARIABLE"));
    }
}
END
    compile "gpu,$LADDER_DEVICE" silent.cu
    for ending in 0:plain 7:exit 0:reset; do
        expect "${ending%:*}" ./program "${ending#*:}"
        equal "$(grep -c 'never read the error: invalid' err)" 1
    done
    expect 0 ./program looks
    never 'never read'
    expect 1 ./program handles
    says '^silent.cu:11: error: out of memory \(cudaErrorMemoryAllocation\)'
    says 'in cudaMalloc\(&out'
    says 'Use a smaller size'
    expect 1 ./program null
    says '^silent.cu:12: error: getenv.* is a null pointer'
}

test_headers_stand_alone() {
    local header headers=(book.h cpu_bitmap.h cpu_anim.h gpu_anim.h)
    for header in "${headers[@]}"; do
        echo "#include \"common/$header\"" >"alone_${header%.h}.cpp"
    done
    printf '#include "../common/%s"\n' gpu_anim.h cpu_anim.h cpu_bitmap.h book.h >reversed.cu
    printf '#include "./common/%s"\n' "${headers[@]}" "${headers[@]}" >twice.cu
    echo 'struct Picture {}; struct Show {}; struct Job {};' >>twice.cu
    echo 'int main() { free(big_random_block_int(3)); }' >>twice.cu
    compile cpu alone_*.cpp reversed.cu twice.cu -std=c++11 -Wshadow
    expect 0 ./program
}

test_gpu() {
    needs_gpu
    test_devices
    test_histogram
    test_hints_change_nothing
    test_host_threads
    test_language
    test_slow_main_in_another_file
    test_picture
    test_slow_animations
    test_errors_that_were_never_read
}

test_gpu_and_emulator_draw_the_same() {
    [[ $HAS_EMULATOR == ON ]] || skip "this build has no emulator"
    needs_gpu
    compile gpu,cpu "$here/picture.cu"
    LADDER_OUTPUT=gpu.png expect 0 ./program
    LADDER_OUTPUT=cpu.png LADDER_DEVICE=cpu expect 0 ./program
    equal "$(picture differ gpu.png cpu.png)" 0
}
