#!/usr/bin/env bash
# Plain ./run: every example at its defaults, in one table. Arguments go to each example.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

[[ ${1:-} != --further ]] || { examples=("${further[@]}") && shift; }
pictures=$build/pictures
mkdir -p "$pictures"
unset LADDER_OUTPUT LADDER_PROFILE LADDER_CARD LADDER_SAMPLE
saved=() failed=() device='' on_gpu=true

print_rows() {
    local line time
    grep '"kernel":' <<<"$2" | while read -r line; do
        time=$(json_value median_us <<<"$line" || true)
        $on_gpu || time='' # emulated times would rank the steps wrongly
        printf '  %-14s%-15s%-9s%10s%14s\n' "$1" "$(json_value kernel <<<"$line")" "$(json_value status <<<"$line")" \
            "$(json_value max_error <<<"$line" | LC_ALL=C awk '{ printf "%.2g", $1 }')" \
            "${time:+$(LC_ALL=C printf '%.1f' "$time")}"
    done
}

for example in "${examples[@]}"; do
    output=() status=0
    draws_picture "$example" && output=(--output "$pictures/$example.png")
    report=$("$build/bin/$example" --json "${output[@]}" "$@") || status=$?
    ((status == 2 || status == 3)) && exit $status

    if [[ -z $device && -n $report ]]; then
        device=$(json_value name <<<"$report")
        # The first example has said why there is no GPU, and once is enough.
        [[ $(json_value kind <<<"$report") == gpu ]] || on_gpu=false
        $on_gpu || set -- "$@" --device cpu
        printf 'CUDA Ladder on %s\n\n  %-14s%-15s%-9s%10s%14s\n' "$device" example kernel result error "$($on_gpu && echo 'time (us)')"
    fi
    [[ -z $report ]] || print_rows "$example" "$report"
    if ((status != 0)); then
        failed+=("$example")
    elif ((${#output[@]})); then
        saved+=("$pictures/$example.png")
    fi
done

echo
if ((${#failed[@]})); then
    echo "FAILED: ${failed[*]}"
else
    echo "All ${#examples[@]} examples agree with the CPU's reference."
fi
$on_gpu || echo "To see what makes one step faster than another on a GPU: ./run ${examples[0]} --profile"
((${#saved[@]} == 0)) || { echo "The pictures are in:" && printf '  %s\n' "${saved[@]#"$PWD/"}"; }
((${#failed[@]} == 0))
