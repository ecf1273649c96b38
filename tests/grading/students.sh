# shellcheck shell=bash disable=SC2154,SC2034 # harness.sh sets variables, and the tests read these
# Makes up a class in ./class, marks it, and holds each student to what was expected of them.

CUDACXX_IF_ANY=$CUDACXX
export CUDACXX=none # which halves the time. One test puts it back
saxpy=$root/assignments/first_program
matmul=$root/assignments/tiled_matmul
declare -A expected=()

grade() { run grade "$@"; }
assignment() { run assignment "$@"; }
with_nvcc() { CUDACXX=$CUDACXX_IF_ANY && needs_nvcc; }

# student NAME/FILE PATTERN <SOURCE. The pattern is for the row of the CSV, after the name.
student() {
    mkdir -p "class/${1%/*}"
    cat >"class/$1"
    expected[${1%%/*}]=$2
}

# changed FILE SED-COMMAND...
changed() {
    local commands=() command
    for command in "${@:2}"; do commands+=(-e "$command"); done
    ! sed "${commands[@]}" "$1" | cmp -s - "$1" || fail "${*:2} changes nothing"
    sed "${commands[@]}" "$1"
}

has_row() { grep -qE -- "^\"$1\",.*$2" marks.csv || fail "$1 is not $2, but: $(grep -F "\"$1\"" marks.csv)"; }

mark_class() {
    local name
    expect "$1" grade --class class --csv marks.csv "${@:2}"
    for name in "${!expected[@]}"; do has_row "$name" "${expected[$name]}"; done
    equal "$(wc -l <marks.csv)" $((${#expected[@]} + 1))
}
