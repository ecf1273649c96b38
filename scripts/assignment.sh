#!/usr/bin/env bash
# ./run assignment: starts, checks and hands out an instructor's assignment.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

usage() {
    cat <<END
Usage: ./run assignment new DIR [PATTERN]    starts one, as a copy of first_program or of PATTERN
       ./run assignment check DIR [options]  marks its model answer and its starter
       ./run assignment handout DIR OUT      writes what students get: no model, no hidden trials

These come with CUDA Ladder: $(cd "$root/assignments" && echo *). See docs/teaching.md.
END
}

start_new() {
    local pattern=${2:-$root/assignments/first_program}
    [[ -d $pattern ]] || pattern=$root/assignments/$2
    [[ -f $pattern/assignment.ini ]] || refuse "assignment: '$2' is no assignment"
    [[ ! -e $1 || (-d $1 && -z $(ls -A -- "$1")) ]] || refuse "assignment: $1 exists; give a new folder"
    { mkdir -p -- "$1" && cp -R --no-preserve=mode -- "$pattern"/. "$1"; } || exit 2
    printf '%s has a working assignment. Make it your own, and then: ./run assignment check %q\n' "$1" "$1"
}

case ${1:-}:$# in
new:[23]) start_new "${@:2}" ;;
check:[2-9]) exec bash "$root/scripts/grade.sh" --check "${@:2}" ;;
handout:3) exec bash "$root/scripts/grade.sh" --assignment "$2" --handout "$3" ;;
-h:1 | --help:1) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
