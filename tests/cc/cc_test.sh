# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# ladder-cc: source as people save it, its options, and what it says when it cannot build.

# A file that defines NAME(), which prints NAME from a kernel.
part() {
    printf '#include <stdio.h>\n// %b\n__global__ void %s_kernel() {\n%bprintf("%s ");\n}\nvoid %s() { %s_kernel<<<1, 1>>>(); }\n' \
        "${2:-}" "$1" "${3:-    }" "$1" "$1" "$1"
}

test_encodings() {
    local name names=(crlf mac bom utf16 utf16be gbk latin1 nbsp)
    part crlf | sed 's/$/\r/' >crlf.h
    part mac | tr '\n' '\r' >mac.h
    { printf '\xEF\xBB\xBF' && part bom; } >bom.h
    { printf '\xFF\xFE' && part utf16 'caf\xC3\xA9 \xF0\x9F\x99\x82' | sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16LE; } >utf16.h
    part utf16be | iconv -f UTF-8 -t UTF-16BE >utf16be.h
    part gbk '\xD7\xA2\xCA\xCD\x95\x5C' '\xA1\xA1' >gbk.h # the comment's last byte is a backslash
    part latin1 'caf\xE9' '\xA0\xA0' >latin1.h
    part nbsp '' '\xC2\xA0\xE2\x80\x8B' >nbsp.h
    {
        printf '#include "%s.h"\n' "${names[@]}"
        printf 'int main() {\n'
        for name in "${names[@]}"; do printf '%s();\n' "$name"; done
        printf 'cudaDeviceSynchronize();\xC2\xA0printf("[\xC2\xA0]");}\x1A'
    } >main.cu
    local before
    before=$(cksum ./*.h main.cu)
    compile gpu,cpu main.cu
    says 'nbsp.h:4: note: non-breaking'
    expect 0 ./program
    prints_only "${names[*]} "$'[\xC2\xA0]'
    equal "$(cksum ./*.h main.cu)" "$before"
}

test_launch_spellings() {
    mkdir inner
    printf '#pragma once\n__global__ void from_header(int n) { printf("%%d ", n); }\n' >inner/kernels.cuh
    cat >main.cu <<'END'
#include <stdio.h>
#include "inner\kernels.cuh"
#include <kernels.cuh>
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#ifdef WIDE
__global__ void two_heads(long n) {
#else
__global__ void two_heads(int n) {
#endif
    printf("%d ", (int)n); // not<<<a, launch>>>
}
int main() {
    from_header << <1, 1 >> > (1);
    from_header
        <<<dim3(1,
                1), /* >>> */
           1>>>
        (2);
    LAUNCH(two_heads, 3);
    if (__LINE__ == 20) two_heads<<<1, 1>>>(NUMBER); else two_heads<<<1, 1>>>(0);
    cudaDeviceSynchronize();
    printf("<<<%s>>>", WORDS);
}
END
    compile gpu,cpu main.cu -I inner -DNUMBER=4 -D "WORDS=\"a \$(b) 'c'\"" -O3 -g -lm -L. -std=c++14
    expect 0 ./program
    prints_only "1 2 3 4 <<<a \$(b) 'c'>>>"
}

test_awkward_paths() {
    local folder="my \"files\" \$(touch made) \`touch made\`; it's" name="a b,c;\$x.cu"
    mkdir "$folder" tmp
    echo '__global__ void overrun(int *p) { p[1] = 0; }' >"$folder/k ernel.h"
    printf '#include "k ernel.h"\nint main() { int *p; cudaMalloc(&p, 4); overrun<<<1, 1>>>(p); }\n' >"$folder/$name"
    TMPDIR=$PWD/tmp expect 0 ladder-cc -arch=sm_80 "$folder/$name" -I "$folder" -o "$folder/my program"
    LADDER_SANITIZE=1 expect 1 "$folder/my program"
    grep -qF "$folder/k ernel.h:1: error: out of bounds" err || fail "the diagnosis names another place"
    equal "$(find . -name made -o -path './tmp/*')" ''
}

cannot_build() {
    printf '%b' "$2" >bad.cu
    expect 1 ladder-cc --builds cpu bad.cu -o program
    says "$1"
    [[ ! -e program ]] || fail "it left a program"
}

test_slow_errors_name_their_cause() {
    cannot_build '^bad.cu:3:.*error.*missing' '__global__ void k() {}\nint main() { k<<<1,\n missing>>>(); }'
    cannot_build '^bad.cu:2: error: a launch has the form' '__global__ void k() {}\nint main() { k<<<1, 1>>(); }'
    cannot_build 'bad.cu:2: note: .*curly quote' 'int main() {\nputs(\xE2\x80\x9Chi\xE2\x80\x9D); }'
    cannot_build 'full-width character; type ;' 'int main() { return 0\xEF\xBC\x9B }'
    cannot_build 'none of these sources has a main' ''
    cannot_build 'not text' '\x7FELF\0\0\0'
    cannot_build 'rich text' '{\\rtf1 int main'
    cannot_build 'lacks the driver API, used at bad.cu:2' 'int main() {\ncuInit(0); }'
    cannot_build 'typo' 'int main() { int thrust_n = typo; return thrust_n; }'
    never Thrust
    cannot_build 'lacks the PTX instruction pmevent, used at bad.cu:2' '__global__ void k() {\nasm("pmevent 1;"); }'
    cannot_build 'lacks the PTX instruction add.odd.u32' '__global__ void k(int i) { asm("add.odd.u32 %0, %0, 1;" : "+r"(i)); }'
    cannot_build 'has no operand %3' '__global__ void k(int i) { asm("add.u32 %0, %0, %3;" : "+r"(i)); }'
    cannot_build 'build with -arch=sm_90a' '__global__ void k() { asm("wgmma.fence.sync.aligned;"); }'
    cannot_build 'a launch in device code needs -rdc=true' '__global__ void k() { k<<<1, 1>>>(); }'
    cannot_build 'lacks NCCL' '#include <nccl.h>'
    head -c $((17 << 20)) /dev/zero | tr '\0' ' ' >bad.cu
    expect 1 ladder-cc bad.cu
    says 'up to 16 MiB'
    expect 1 ladder-cc absent.cu
    says 'cannot read absent.cu'
}

test_asm_of_the_host_and_unused_ptx_are_left_alone() {
    cat >my.cu <<'END'
#include <stdio.h>
template <class T> __device__ void for_another_gpu() { asm("tcgen05.fence::before_thread_sync;"); }
__host__ __device__ int lane();
__global__ void k() { const int other = __shfl_xor(lane(), 1); if (threadIdx.x == 34) printf("%d ", other); }
__host__ __device__ int lane() {
    int number = -1;
#ifdef __CUDA_ARCH__
    asm(R"(mov.u32 %0,
           %%laneid;)" : "=r"(number));
#else
    asm volatile("nop" : "+r"(number));
#endif
    return number;
}
int main() { asm volatile("nop"); k<<<1, 64>>>(); cudaDeviceSynchronize(); printf("%d", lane()); }
END
    expect 0 ladder-cc --nvcc none my.cu -o program
    says '^my.cu:4: warning: .*no GPU since 2017 has __shfl_xor'
    expect 0 ./program
    prints_only '3 -1'
}

test_a_device_variable_starts_with_the_value_for_the_device() {
    cat >my.cu <<'END'
#include <stdio.h>
#ifdef __CUDA_ARCH__
__device__ int arch = __CUDA_ARCH__;
#else
__device__ int arch = 1;
#endif
int main() { int found; cudaMemcpyFromSymbol(&found, arch, sizeof found); printf("%d", found); }
END
    expect 0 ladder-cc --nvcc none -arch=sm_90 my.cu -o program
    expect 0 ./program
    prints_only 900
}

test_special_functions_are_left_out_only_if_nothing_can_name_them() {
    mkdir kept
    echo 'int main() { printf("%g", sqrt(4.0)); }' >plain.cu
    expect 0 ladder-cc --builds cpu --keep kept plain.cu -o program
    ! grep -q cyl_bessel_j kept/*.host.ii || fail "a plain program got the special functions"

    # The first two name std where a search of their text does not see it.
    echo 'double one() { return std::min(std::cyl_bessel_j(0, 0), 2.0); }' >library.h
    printf '#define LIBRARY "library.h"\n#include LIBRARY\n' >by_macro.cu
    echo 'double one() { return SPACE::numeric_limits<bool>::max(); }' >by_flag.cu
    echo 'double one() { return cyl_bessel_j(0, 0); }' >global.cu
    for source in 'by_macro.cu' 'by_flag.cu -DSPACE=std' 'global.cu -D__STDCPP_WANT_MATH_SPEC_FUNCS__'; do
        read -r -a words <<<"$source"
        printf '#warning once\nint main() { printf("%%g", one()); }\n' >>"${words[0]}"
        expect 0 ladder-cc --builds cpu "${words[@]}" -o program
        equal "$(grep -c 'warning:' err)" 1
        expect 0 ./program
        prints_only 1
    done
}

test_bad_usage() {
    echo 'int main() {}' >my.cu
    expect 2 ladder-cc
    expect 2 ladder-cc my.cu --frobnicate
    says 'unknown option --frobnicate'
    expect 2 ladder-cc my.txt
    expect 2 ladder-cc my.cu -o
    expect 2 ladder-cc my.cu -o ./my.cu
    equal "$(<my.cu)" 'int main() {}'
    [[ $CUDACXX == none ]] && return
    expect 2 ladder-cc my.cu -arch=sm_20
    says "cannot build for 'sm_20'; give .*sm_80"
}

test_slow_falls_back_on_nvcc_alone() {
    needs_nvcc
    echo '__global__ void k() { asm("pmevent 1;"); } int main() {}' >ptx.cu
    expect 0 ladder-cc -arch=sm_80 ptx.cu -o program
    says 'building for the GPU alone, because the emulator lacks the PTX instruction pmevent'
    expect 2 ./program
    says 'built without it'

    printf 'void on_host() {}\n__global__ void k() { on_host(); }\nint main() {}' >invalid.cu
    expect 1 ladder-cc -arch=sm_75,sm_80 invalid.cu -o program
    equal "$(grep -c '^invalid.cu(2): error: calling' err)" 1
}

test_slow_separate_device_code() {
    echo '__device__ int seven() { return 7; }' >seven.cu
    printf '#include <stdio.h>\n__device__ int seven();\n__global__ void k() { printf("%%d", seven()); }\nint main() { k<<<1, 1>>>(); }' >main.cu
    compile gpu,cpu -rdc=true main.cu seven.cu
    expect 0 ./program
    prints_only 7
}

test_the_books_own_bitmap_header_is_replaced() {
    mkdir common
    echo '#include "gl_helper.h"' >common/cpu_bitmap.h
    printf '#include "common/cpu_bitmap.h"\nint main() { CPUBitmap(2, 3).display_and_exit(); }' >main.cu
    compile cpu main.cu
    says 'used in place of common/cpu_bitmap.h'
    expect 0 ./program
    equal "$(picture size program.png)" 2x3
}

test_run_forgets_a_failed_first_try() {
    LADDER_BUILD_DIR=$PWD/fresh CXX=false expect 2 "$root/run" --no-install dist_array
    says 'the build failed'
    [[ ! -e fresh/CMakeCache.txt ]] || fail "the broken compiler is remembered"
}

test_slow_run_builds_only_what_has_changed() {
    local run=("$root/run" --no-install)
    export CUDAARCHS=80
    echo '#define STATUS 5' >status.h
    printf '#include <stdio.h>\n#include "status.h"\nint main(int, char **v) { printf("%%s|%%s", v[0], v[1]); return STATUS; }' >'my program.cu'
    expect 5 "${run[@]}" 'my program.cu' --device cpu --sanitize -- '--no-install x'
    prints '\|--no-install x$'
    local program built
    program=$(cut -d'|' -f1 out)
    built=$(stat -c %y "$program")
    touch 'my program.cu'
    expect 5 "${run[@]}" 'my program.cu' -- x
    equal "$(stat -c %y "$program")" "$built"
    echo '#define STATUS )' >status.h
    expect 2 "${run[@]}" 'my program.cu'
    prints_only ''
    rm -r "${program%/*}"
    expect 2 "${run[@]}" juliet
    says "'juliet' is not an example"
}

# An nvcc that passes its arguments on, unless they match a pattern.
fussy_nvcc() {
    printf '#!/bin/bash\n[[ $* != %s ]] || { echo "%s" >&2; exit 1; }\nexec "%s" "$@"\n' "$1" "$2" "$CUDACXX" >nvcc
    chmod +x nvcc
}

test_an_nvcc_that_rejects_the_hosts_gcc_leaves_the_emulator() {
    needs_nvcc
    fussy_nvcc '*.cu*' 'host_config.h:143:2: error: #error -- unsupported GNU version!'
    echo 'int main() { puts("ran"); }' >my.cu
    expect 0 ladder-cc --nvcc ./nvcc -arch=sm_80 my.cu -o my
    says 'does not work here, so this builds for the emulator alone'
    says 'unsupported GNU version'
    expect 0 ./my
    prints_only ran
    expect 1 ladder-cc --nvcc ./nvcc -arch=sm_80 --builds gpu my.cu
}

test_guessed_architectures_give_way_to_the_source() {
    needs_nvcc
    ! has_gpu || skip "the GPU here decides the architecture"
    echo '__global__ void k(int *p) { *p = __reduce_add_sync(~0u, *p); }' >my.cu
    expect 0 ladder-cc --builds gpu -c my.cu
    says 'needs sm_80 or later'
    expect 1 ladder-cc --builds gpu -arch=sm_75 -c my.cu
}

test_a_compilers_full_disk_is_reported_as_one() {
    printf '#!/bin/bash\n[[ $* != *cpp-output* ]] || { echo "as: No space left on device" >&2; exit 1; }\nexec g++ "$@"\n' >full
    chmod +x full
    echo 'int main() {}' >my.cu
    expect 1 ladder-cc --nvcc none --cxx ./full my.cu
    says '^ladder-cc: no space is left in .*TMPDIR'
}

test_missing_packages_have_each_systems_names() {
    local manager
    for manager in 'apt-get:apt install g++ libpng-dev make' 'dnf:dnf install gcc-c++ libpng-devel make' 'pacman:pacman -S gcc libpng make'; do
        mkdir "${manager%%:*}" && install /dev/null "${manager%%:*}/${manager%%:*}"
        # shellcheck source=scripts/setup.sh
        equal "$(. "$root/scripts/setup.sh" && PATH=$PWD/${manager%%:*} install_command g++ libpng-dev make)" "${manager#*:}"
    done
}

test_slow_child_launches_link_with_nvcc() {
    needs_nvcc
    expect 0 ladder-cc -arch=sm_80 -rdc=true "$root/tests/emulator/conformance_nodes.cu" -o program
    never 'alone'
}
