#!/usr/bin/env bash
# ./run cmake: runs cmake with the stand-in toolkit as its CUDA, unless a GPU can run the project.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

nvcc=$(cache_value LADDER_NVCC)
wants_emulator() { [[ ${LADDER_DEVICE:-} == cpu || ${LADDER_SANITIZE:-} == 1 || ${LADDER_PROFILE:-0} != 0 || ${LADDER_CARD:-} || ${LADDER_SAMPLE:-} == 1 ]]; }
if [[ -n $nvcc ]] && ! wants_emulator && nvidia-smi -L >/dev/null 2>&1; then
    say "there is a GPU, so this uses $nvcc. For the emulator, set LADDER_DEVICE=cpu"
    CUDACXX=$nvcc exec cmake "$@"
fi

toolkit=$build/lib/cuda-ladder/toolkit
say "this project's programs will run on the CPU emulator"
export CMAKE_LIBRARY_PATH=$toolkit/lib64${CMAKE_LIBRARY_PATH:+:$CMAKE_LIBRARY_PATH}
CUDACXX=$toolkit/bin/nvcc CUDA_PATH=$toolkit PATH=$toolkit/bin:$PATH exec cmake "$@"
