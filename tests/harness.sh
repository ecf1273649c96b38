#!/usr/bin/env bash
# harness.sh FILE FUNCTION [ARGUMENT]: runs one test in an empty folder, with these helpers.
set -Eeuo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/common.sh
. "$tests/common.sh"

# With LADDER_TEST_FOLDERS a test always has the same folder, so that what it compiles can be cached.
scratch=${LADDER_TEST_FOLDERS:+$LADDER_TEST_FOLDERS/${1##*/}.$2.${3:-}}
[[ -n $scratch ]] && mkdir -p "${scratch%/*}" && mkdir "$scratch" 2>/dev/null || scratch=$(mktemp -d)
cd "$scratch"
finish() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap finish EXIT
trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR

unset LADDER_DRAW LADDER_PROFILE LADDER_CARD LADDER_SAMPLE LADDER_DEVICES DISPLAY LADDER_SANITIZE LADDER_OUTPUT LADDER_FRAMES LADDER_THREADS LADDER_SKIP CUDAARCHS
export LADDER_DEVICE=cpu PATH=$build/tests:$build/bin:$PATH LC_ALL=C OMP_WAIT_POLICY=passive
CUDACXX=$(cache_value LADDER_NVCC)
export CUDACXX=${CUDACXX:-none}

fail() {
    echo "FAILED: $*" >&2
    [[ ! -f $scratch/out ]] || tail -n 40 "$scratch/out" "$scratch/err" >&2
    exit 1
}

skip() {
    [[ -z ${LADDER_NO_SKIPS:-} ]] || fail "this cannot run: $*"
    echo "skipped: $*"
    exit 77
}

needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }
needs_nvcc() { [[ $CUDACXX != none ]] || skip "there is no nvcc"; }

needs_cblas() { [[ $(PATH+=:/sbin ldconfig -p) =~ lib(open|c)?blas\.so ]] || skip "there is no CBLAS library"; }

needs_gpu() {
    has_gpu || skip "there is no usable GPU"
    LADDER_DEVICE=gpu
}

# expect STATUS COMMAND...: keeps what the command prints for the checks below.
expect() {
    local status=0
    "${@:2}" >"$scratch/out" 2>"$scratch/err" </dev/null || status=$?
    ((status == $1)) || fail "${*:2} gave status $status, not $1"
}

prints() { grep -qE -- "$1" "$scratch/out" || fail "standard output lacks: $1"; }
says() { grep -qE -- "$1" "$scratch/err" || fail "standard error lacks: $1"; }
says_nothing() { [[ ! -s $scratch/err ]] || fail "standard error is not empty"; }
never() { ! grep -qE -- "$1" "$scratch/out" "$scratch/err" || fail "the output has: $1"; }
prints_only() { equal "$(<"$scratch/out")" "$1"; }
equal() { [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"; }
within() { (($1 >= $2 && $1 <= $3)) || fail "$1 is not from $2 to $3"; }

# What a test has left in its folder.
files() { find . -mindepth 1 ! -name out ! -name err -printf '%P\n' | sort | xargs; }

# Waits up to a minute for a command to succeed.
eventually() {
    for _ in {1..1200}; do
        "$@" && return
        sleep 0.05
    done
    fail "this never held: $*"
}

# compile BUILDS SOURCE...: makes ./program, with every warning an error. Without nvcc, no GPU build.
compile() {
    local builds=$1 architecture=-arch=sm_80
    [[ $CUDACXX != none ]] || builds=${builds#gpu,}
    [[ $LADDER_DEVICE != gpu ]] || architecture=-arch=native
    expect 0 ladder-cc --builds "$builds" $architecture -Wall -Wextra -Werror "${@:2}" -o program
}

# under_compute_sanitizer CHECK...: repeats a check for each of the sanitizer's tools.
# The check must put "${wrapper[@]}" before its program.
wrapper=()
# shellcheck disable=SC2034 # the checks read `wrapper`
under_compute_sanitizer() {
    needs_gpu
    PATH+=:${CUDACXX%/*}
    needs compute-sanitizer
    local tool wrapper
    for tool in ${sanitizer_tools:-memcheck racecheck synccheck initcheck}; do
        wrapper=(compute-sanitizer --tool "$tool" --error-exitcode 9)
        "$@"
        prints 'SUMMARY: 0 (errors|hazards)'
    done
}

# "FILE:LINE" of the first line of a file that holds this text.
place_of() { echo "${1##*/}:$(grep -nF -m1 -- "$2" "$1" | cut -d: -f1)"; }

[[ $HAS_EMULATOR == ON || $2 == *gpu* ]] || skip "this build has no emulator"
# shellcheck source=/dev/null
. "$tests/$1"
"${@:2}"
