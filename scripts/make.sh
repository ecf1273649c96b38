#!/usr/bin/env bash
# ./run make: runs make with an nvcc that is ladder-cc, and a gcc and g++ that can link its objects.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

command -v make >/dev/null || refuse "make is not installed"
toolkit=$build/as-toolkit
nvcc=$(cache_value LADDER_NVCC)
mkdir -p "$toolkit/bin" "$toolkit/lib64"

# stand_in NAME ARGUMENT...: a command that calls ladder-cc, with the real compilers back on the path.
stand_in() {
    # shellcheck disable=SC2016 # the script that is written expands these
    {
        printf '#!/usr/bin/env bash\nPATH=${PATH//%q/} CUDACXX=%q exec' "$toolkit/bin:" "${nvcc:-none}"
        printf ' %q' "$build/bin/ladder-cc" "${@:2}"
        printf ' "$@"\n'
    } >"$toolkit/$1.$$"
    chmod +x "$toolkit/$1.$$"
    mv "$toolkit/$1.$$" "$toolkit/bin/$1"
}

stand_in nvcc --as-nvcc
for compiler in gcc g++ cc c++ clang clang++; do
    ! command -v $compiler >/dev/null || stand_in $compiler --as-host-compiler $compiler
done

# A Makefile that names /usr/local/cuda/bin/nvcc nearly always does so through one of these.
roots=()
for variable in CUDA_PATH CUDA_HOME CUDA_ROOT CUDA_DIR CUDA_INSTALL_PATH; do
    roots+=("$variable=$toolkit")
done
PATH=$toolkit/bin:$PATH exec make "${roots[@]}" "$@"
