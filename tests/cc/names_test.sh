# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Our headers have the toolkit's public names, with its values and its layouts.

ours=$root/toolchain/emulator/include

# Sets `toolkit` to the folder of its headers, and writes all.c, which includes those that we have.
use_toolkit() {
    needs_nvcc
    toolkit=$("$CUDACXX" --dryrun -E -x cu /dev/null 2>&1 | grep -oP 'INCLUDES="-I\K[^"]*')
    local header
    for header in cuda.h cuda_runtime.h math_constants.h cublas_v2.h cublasLt.h "$@"; do
        [[ ! -f $toolkit/$header ]] || echo "#include <$header>"
    done >all.c
}

# "NAME VALUE" for each enumerator, "STRUCT.MEMBER OFFSET" and "STRUCT BYTES", given the headers' folder.
layouts_in() {
    local object=all$BASHPID.o # two of these run at once
    cc -w -g -fno-eliminate-unused-debug-types -c -I "$1" all.c -o "$object"
    readelf --debug-dump=info "$object" |
        awk '/Abbrev Number/ { tag = $NF; name = "" }
             /DW_AT_name/ { name = $NF }
             tag ~ /structure|union/ { owner = name }
             tag ~ /enumerator/ && /DW_AT_const_value/ || tag ~ /structure/ && /DW_AT_byte_size/ { print name, $NF }
             tag ~ /member/ && /DW_AT_data_member_location/ && name !~ /reserved/ { print owner "." name, $NF }' |
        grep -E '^(cu|CU)' | while read -r name value; do echo "$name $((value))"; done | sort -u
}

test_constants_and_structs_are_the_toolkits() {
    use_toolkit curand.h
    # Ours keeps the members of cudaDeviceProp that CUDA 13 dropped. The others grew in CUDA 13.
    local differ='^cudaDeviceProp'
    "$CUDACXX" --version | grep -q 'release 13.0' || differ='^[^ ]*(\.|Max |MAX )|^(cuda|CU)[^ ]*(Prop|Desc|Attributes|Params|Info|_st) '
    join <(layouts_in "$ours") <(layouts_in "$toolkit") | grep -vE "$differ" >both
    within "$(wc -l <both)" 1500 9999
    equal "$(awk '$2 != $3' both)" ''
}

# "NAME VALUE" for each macro in the file `numbers`.
macro_values_in() {
    {
        cat all.c
        echo '#include <stdio.h>'
        echo 'int main(void) {'
        sed 's/.*/printf("& %.17g\\n", (double)(&));/' numbers
        echo '}'
    } >values.c
    cc -w -I "$1" values.c -o values && ./values
}

test_macros_are_the_toolkits() {
    use_toolkit
    macros() { cc -E -dM -I "$1" all.c | awk '$2 ~ /^(cu|CU)[^(]*$/ && $3 ~ /^\(?-?[0-9]/ && $2 !~ /VER/ { print $2 }' | sort; }
    join <(macros "$toolkit") <(cc -E -dM -I "$ours" all.c | awk '{ print $2 }' | sort) >numbers
    within "$(wc -l <numbers)" 200 9999
    equal "$(macro_values_in "$ours")" "$(macro_values_in "$toolkit")"
}

test_no_public_name_is_missing() {
    use_toolkit cuda_fp16.h cuda_bf16.h
    "$CUDACXX" --version | grep -qE 'release (12|13.0)' || skip 'this toolkit is newer than our headers'
    local public='^(cuda[A-Z]|cu[A-Z]|cublas[A-Z]|CU[a-z_]|CUDA_|CUDART_|CUBLAS|__h[a-z0-9_]*$|h2?[a-z0-9]+$|__[a-z0-9]+2(half|bfloat))'
    local private='_internal$|_ptsz$|^cudaCG|^cudaVersion$'
    "$CUDACXX" -E -arch=sm_90 -Xcompiler -dD -x cu all.c >theirs.ii
    # Only what the toolkit's own headers define, declare or call.
    awk -v toolkit="$toolkit" '/^# [0-9]/ { is_own = index($3, toolkit) } is_own' theirs.ii |
        grep -oP '^#define \K\w+|^#undef \K\w+|\b(cu|CU)\w+|\b\w+(?=\()' | grep -E "$public" | grep -vE "$private" | sort -u >theirs
    grep -oP '^#undef \K\w+' theirs.ii | sort -u >undefined
    c++ -E -dD -D__CUDACC__ -D__CUDA_ARCH__=900 -I "$ours" -x c++ all.c | grep -oP '\w+' | sort -u >known
    within "$(wc -l <theirs)" 3000 99999
    equal "$(comm -23 theirs undefined | comm -23 - known | xargs)" ''
}

test_a_lacking_function_stops_only_its_caller() {
    cat >lacks.cu <<'END'
#include <cublas_v2.h>
#include <cuda.h>
__attribute__((unused)) static void never_called(cudaIpcMemHandle_t *handle) { cudaIpcGetMemHandle(handle, nullptr); }
inline void nor_this(CUcontext *context) { cuCtxGetCurrent(context); }
__global__ void kernel() {}
int main() {
    kernel<<<1, 1>>>();
#ifdef CALLS
    cuInit(0);
#endif
    puts("ran");
}
END
    compile cpu,sanitize lacks.cu -lnvidia-ml -lcuda
    expect 0 ./program
    prints_only ran
    expect 1 "$build/bin/ladder-cc" --builds cpu -DCALLS lacks.cu
    says 'the emulator lacks cuInit \(the driver API\), used at lacks.cu:9'
}

test_a_lacking_option_is_named() {
    cat >option.cu <<'END'
int main() {
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaEventRecordWithFlags(event, 0, cudaEventRecordExternal);
}
END
    compile cpu,sanitize option.cu
    expect 1 ./program
    says 'option.cu:4: error: not on the emulator'
}

test_a_macro_may_stand_for_a_pragma() {
    cat >pragma.cu <<'END'
#define UNROLLED #pragma unroll
__global__ void count() {
    UNROLLED
    for (int i = 0; i < 2; i++) printf("%d", i);
}
int main() { count<<<1, 1>>>(); cudaDeviceSynchronize(); puts(""); }
END
    compile cpu,sanitize pragma.cu
    expect 0 ./program
    prints_only 01
}

test_older_and_rarer_names() {
    cat >names.cu <<'END'
#include <cuda.h>
__global__ void add(int *total, int step) { *total += step; }
static cudaGraph_t record(cudaStream_t stream, int *total, int step) {
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    add<<<1, 1, 0, stream>>>(total, step);
    cudaStreamEndCapture(stream, &graph);
    return graph;
}
int main() {
    int *total, result;
    cudaMalloc(&total, sizeof result);
    cudaMemset(total, 0, sizeof result);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, record(stream, total, 1), 0);
    cudaGraphNode_t culprit;
    cudaGraphExecUpdateResult outcome = cudaGraphExecUpdateError;
    cudaGraphExecUpdate(runnable, record(stream, total, 5), &culprit, &outcome);
    cudaGraphLaunch(runnable, stream);
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    const char *name;
    cuGetErrorName(CUDA_ERROR_NOT_READY, &name);
    printf("%d %d %s\n", outcome == cudaGraphExecUpdateSuccess, result, name);
}
END
    compile cpu names.cu
    expect 0 ./program
    prints_only '1 5 CUDA_ERROR_NOT_READY'
}
