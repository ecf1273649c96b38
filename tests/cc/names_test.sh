# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Our headers give each constant the toolkit's own value.

headers=(cuda.h cuda_runtime.h cublas_v2.h curand.h)

# The enumerators of those headers, as "NAME VALUE", given the folder that holds them.
constants_in() {
    printf '#include <%s>\n' "${headers[@]}" >all.c
    cc -w -g -fno-eliminate-unused-debug-types -c -I "$1" all.c -o all.o
    readelf --debug-dump=info all.o |
        awk '/Abbrev Number/ { is_enumerator = /DW_TAG_enumerator/ } /DW_AT_name/ { name = $NF }
             is_enumerator && /DW_AT_const_value/ && name ~ /^(cu|CU)/ { print name, $NF }' |
        while read -r name value; do echo "$name $((value))"; done | sort
}

test_constants_are_the_toolkits() {
    needs_nvcc
    local toolkit
    toolkit=$("$CUDACXX" --dryrun -E -x cu /dev/null 2>&1 | grep -oP 'INCLUDES="-I\K[^"]*')
    [[ -f $toolkit/cublas_v2.h ]] || headers=(cuda.h cuda_runtime.h)
    constants_in "$toolkit" >theirs
    constants_in "$root/toolchain/emulator/include" >ours
    within "$(join ours theirs | wc -l)" 400 9999
    equal "$(join ours theirs | awk '$2 != $3')" ''
    # A newer toolkit has more, but a program that lists the errors must find all of these.
    equal "$(join -v 2 ours theirs | awk '/^CUDA_ERROR_/ && $2 < 200')" ''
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
