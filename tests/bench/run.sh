#!/usr/bin/env bash
# ./run bench: each ladder beside its peers, and each target marked met or missed.
# It exits 1 for a wrong result. A missed target is reported, and is no error.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/common.sh
. "$here/../common.sh"
# shellcheck source=tests/bench/targets.sh
. "$here/targets.sh"
export LC_ALL=C
command -v python3 >/dev/null || refuse "bench: it needs python3"

json=false sweep=false by_shape=false class=false lessons=()
for argument; do
    case $argument in
    --json) json=true ;;
    --sweep) sweep=true ;;
    --shapes) by_shape=true ;;
    --class) class=true ;;
    *)
        is_example "$argument" || refuse "bench: '$argument' is not accepted; give --json, --sweep, --shapes, --class or a lesson"
        has_gpu || refuse "bench: a lesson's benchmark needs a GPU"
        lessons+=("$argument")
        ;;
    esac
done
! $by_shape || has_gpu || refuse "bench: --shapes needs a GPU"
work=$build/bench
mkdir -p "$work"
: >"$work/runs"
runs=() table=() all_right=true

# Runs a program's --bench, and keeps its JSON in `report`.
bench() {
    [[ ! -t 2 ]] || printf 'timing %-50s\r' "${1##*/} ${*:2}" >&2
    report=$("$@" --bench --json) || all_right=false
    [[ -n $report ]] || return 0
    runs+=("{\"options\": \"${*:2}\", ${report#\{}")
    echo "${runs[-1]}" >>"$work/runs" # so that a benchmark that is stopped loses nothing
    table+=('' "$(json_value example <<<"$report") ${*:2}" "$(python3 "$here/rows.py" <<<"$report")")
}

if $class; then
    # shellcheck source=tests/bench/class.sh
    . "$here/class.sh"
elif has_gpu; then
    # shellcheck source=tests/bench/gpu.sh
    . "$here/gpu.sh"
else
    say "there is no usable GPU, so this is the emulator's benchmark"
    # shellcheck source=tests/bench/emulator.sh
    . "$here/emulator.sh"
fi

join_lines() { printf '%s\n' "${@/%/,}" | sed '$ s/,$//'; }
result=$build/bench.json
$sweep && result=$build/sweep.json
$by_shape && result=$build/shapes.json
$class && result=$build/class.json
cat >"$result" <<END
{"device": {"kind": "$(json_value kind <<<"$report")", "name": "$(json_value name <<<"$report")"},
"targets": [
$(join_lines "${targets[@]}")
],
"runs": [
$(join_lines "${runs[@]}")
]}
END
if $json; then
    cat "$result"
else
    printf '%-60s\n' "Benchmark on $(json_value name <<<"$report")"
    printf '%s\n' "${table[@]}" '' ${verdicts:+Targets "${verdicts[@]}" ''} "The same as JSON: ${result#"$PWD/"}"
fi
$all_right
