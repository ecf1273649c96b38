# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# ladder-cc takes nvcc's place in a course's Makefile.

export CUDAARCHS=80

write_lab() {
    printf '#include <stdio.h>\n#include "lab.h"\n__global__ void k(int *p) { printf("%%d ", p[STEP]); }\nvoid launch(int *p) { k<<<1, 1>>>(p); }\n' >kernel.cu
    printf '#define STEP 1\nvoid launch(int *p);\n' >lab.h
    echo 'int seven(void) { return 7; }' >seven.c
    cat >main.cpp <<'END'
#include <cuda_runtime.h>
#include "lab.h"
extern "C" int seven();
inline int asked_once() { static int answer = seven(); return answer; }
int main(int argc, char **) {
    int *p, values[2] = {0, asked_once()};
    cudaMalloc((void **)&p, 8);
    cudaMemcpy(p, values, 8, cudaMemcpyHostToDevice);
    launch(p + argc - 1);
    return cudaDeviceSynchronize();
}
END
}

runs_lab() {
    expect 0 ./lab
    prints_only '7 '
    expect 0 ./lab wrong
    says 'kernel.cu:3: warning: out of bounds'
}

test_make() {
    needs make
    write_lab
    cat >Makefile <<'END'
CUDA_PATH ?= /usr/local/cuda
lab: main.o seven.o libkernel.a
	g++ main.o seven.o -L. -lkernel -L$(CUDA_PATH)/lib64 -lcudart -o $@
libkernel.a: kernel.o
	ar rcs $@ $^
main.o: main.cpp
	g++ -I$(CUDA_PATH)/include -c $<
%.o: %.cu
	nvcc -O2 -gencode arch=compute_35,code=sm_35 -Xcompiler -Wall,-fPIC -c $< -o $@
END
    expect 0 run make
    runs_lab
}

test_slow_objects_and_plain_objects() {
    write_lab
    expect 0 ladder-cc -dc kernel.cu
    expect 0 ladder-cc -x cu -c main.cpp -o main.o
    cc -c seven.c
    expect 0 ladder-cc kernel.o main.o seven.o -Xlinker -z,now -o lab
    runs_lab
}

test_dependencies() {
    write_lab
    expect 0 ladder-cc -M kernel.cu
    prints '^kernel.o ?:.*kernel.cu'
    prints 'lab.h'
    never /tmp/ladder
}

test_flags_and_macros() {
    mkdir system
    echo '#define FORCED 3' >forced.h
    echo '#define SYSTEM 4' >system/four.h
    cat >my.cu <<'END'
#include <four.h>
#include <stdio.h>
template <class F> __global__ void k(F f) { printf("%d", f()); }
int main() {
    k<<<1, 1>>>([] __device__() { return A + B + FORCED + SYSTEM + (__CUDACC_VER_MAJOR__ >= 12 && __NVCC__); });
    return cudaDeviceSynchronize();
}
END
    expect 0 ladder-cc my.cu -DA,B=20 -include forced.h -isystem system --extended-lambda --default-stream per-thread \
        -arch compute_80 -code sm_80,compute_80 -o program
    expect 0 ./program
    prints_only 29
}

test_no_flag_is_misread_and_no_source_is_lost() {
    write_lab
    echo 'int main() {}' >my.cu
    echo '// mine' >k.cuh
    expect 0 ladder-cc --nvcc none my.cu -objtemp
    [[ ! -e bjtemp ]] || fail "-objtemp was read as -o"
    expect 2 ladder-cc my.cu -o k.cuh
    equal "$(<k.cuh)" '// mine'
    echo 'int main() { oops }' >$'bell\a\e[2J.cu'
    expect 1 ladder-cc --nvcc none bell*.cu
    never $'[\a\e]'
}

test_ptx_comes_from_nvcc() {
    needs_nvcc
    write_lab
    expect 0 ladder-cc -ptx kernel.cu
    grep -q '\.entry' kernel.ptx
}

test_a_missing_helper_says_where_it_comes_from() {
    printf '#include <helper_cuda.h>\nint main() {}' >my.cu
    expect 1 ladder-cc my.cu
    says "comes from NVIDIA's cuda-samples"
    never cuBLAS
}

test_a_full_disk_has_a_message() {
    echo 'int main() {}' >my.cu
    expect 1 bash -c 'trap "" XFSZ; ulimit -f 8; ladder-cc --nvcc none my.cu'
    says 'ladder-cc: |File too large'
}

test_run_follows_headers_and_libraries_outside() {
    mkdir headers
    printf '#include <stdio.h>\n#include <number.h>\nextern "C" int more();\nint main() { printf("%%d", NUMBER + more()); }' >my.cu
    for values in '1 10 11' '2 10 12' '2 20 22'; do
        read -r number more sum <<<"$values"
        echo "#define NUMBER $number" >headers/number.h
        cc -c -x c - -o more.o <<<"int more(void) { return $more; }"
        ar rcsD libmore.a more.o
        CPATH=$PWD/headers expect 0 run my.cu --builds cpu -L. -lmore
        prints_only "$sum"
    done
}

test_several_runs_at_once() {
    printf '#include <unistd.h>\nint main() { usleep(300000); }' >my.cu
    local runs=()
    for _ in 1 2 3; do
        run my.cu --builds cpu &
        runs+=($!)
    done
    for run in "${runs[@]}"; do wait "$run"; done
}

test_run_takes_a_name_and_a_picture() {
    printf '#include "common/cpu_bitmap.h"\nint main() { CPUBitmap(1000001, 1).display_and_exit(); }' >wide.cu
    expect 0 run wide.cu --builds cpu -o named --output row.png --frames 1
    [[ -x named ]] || fail "there is no program of that name"
    equal "$(od -An -tu4 --endian=big -j16 -N8 row.png | xargs)" '1000001 1'
}

test_slow_a_program_may_bring_the_books_own_book_h() {
    mkdir common
    echo '#include "gl_helper.h"' >common/cpu_bitmap.h
    printf '#define __BOOK_H__\n#include <stdio.h>\nstatic void HandleError(cudaError_t, const char *, int) { puts("own"); }\n' >common/book.h
    printf '#include "common/book.h"\n#include "common/cpu_bitmap.h"\nint main() { HandleError(cudaSuccess, "", 0); }' >main.cu
    compile gpu,cpu main.cu
    expect 0 ./program
    prints_only own
}

test_old_calls_with_managed_memory() {
    cat >old.cu <<'END'
int main() {
    int *p;
    return cudaMallocManaged(&p, 4) || cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, 0) ||
           cudaMemPrefetchAsync(p, 4, 0) || cudaMemPrefetchAsync(p, 4, cudaCpuDeviceId, 0) || cudaThreadSynchronize();
}
END
    expect 0 ladder-cc -arch=sm_80 old.cu -o program
    never "for the (GPU|emulator) alone"
    expect 0 ./program
}

test_the_probe_knows_a_family() {
    needs_nvcc
    "$CUDACXX" --list-gpu-arch | grep -q compute_100 || skip "this nvcc has no families"
    echo 'int main() {}' >my.cu
    expect 0 ladder-cc -arch=compute_100f my.cu -o program
    LD_LIBRARY_PATH=$build/tests/fake_driver FAKE_CAPABILITY=120 LADDER_DEVICE=gpu expect 3 ./program
    says 'sm_120'
}
