#!/usr/bin/env bash
# ./run grade: marks each exercise on the emulator, under the sanitizer, at awkward sizes.
# Each is built and run apart, so one that does not compile, hangs or crashes fails alone.
set -uo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

json=false answers=$root chosen=() patience=20
seed=$((RANDOM << 15 | RANDOM))
while (($#)); do
    case $1 in
    --json) json=true ;;
    --answers | --seed | --timeout)
        (($# > 1)) || refuse "grade: $1 needs a value"
        case $1 in
        --answers) answers=$2 ;;
        --seed) seed=$2 ;;
        --timeout) patience=$2 ;;
        esac
        shift
        ;;
    *)
        is_example "$1" || refuse "grade: '$1' is not accepted; give --json, --answers DIR, --seed N, --timeout SECONDS, or any of: ${examples[*]} ${further[*]}"
        chosen+=("$1")
        ;;
    esac
    shift
done
[[ -d $answers ]] || refuse "grade: --answers: '$answers' is not a folder"
[[ $seed =~ ^(0|[1-9][0-9]{0,14})$ ]] || refuse "grade: --seed: '$seed' is not accepted; give a whole number"
[[ $patience =~ ^[1-9][0-9]{0,5}$ ]] || refuse "grade: --timeout: '$patience' is not accepted; give whole seconds"
((${#chosen[@]})) || chosen=("${examples[@]}")
unset LADDER_PROFILE LADDER_DEVICE LADDER_OUTPUT LADDER_FRAMES

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

# A line of options for each trial: the edges, and then sizes and values that change with the seed.
trials_for() {
    local size extra trial=0 sizes=(1 31 33 257 1057 $((2000 + RANDOM)) $((100001 + RANDOM)))
    draws_picture "$1" && sizes=(1x1 17x5 32x32 $((33 + RANDOM % 99))x$((17 + RANDOM % 60)) $((17 + RANDOM % 30))x$((65 + RANDOM % 60)))
    [[ $(folder_of "$1") == "$1" ]] || read -r -a sizes < <("$1/program" --trials)
    for size in "${sizes[@]}"; do
        case $1 in
        julia) extra="--c -0.$((700 + RANDOM % 100)),0.$((100 + RANDOM % 100)) --center 0.$((RANDOM % 2)),0 --iterations $((20 + RANDOM % 99))" ;;
        ripple) extra="--tick $RANDOM" ;;
        ray_constant) extra="--spheres $((trial % 2 ? 1 + RANDOM % 99 : 513 + RANDOM % 99))" ;;
        dist_array) extra="--ref 0.$RANDOM" ;;
        *) extra='' ;;
        esac
        echo "--size $size --seed $((seed + trial++))${extra:+ $extra}"
    done
}

# Prints a status, a reason, and the options that show it, a line each.
mark() {
    local example=$1 answer folder options status
    folder=$(folder_of "$1")
    answer=$answers/$folder/exercise.cuh
    [[ -f $answer ]] || answer=$answers/$example/exercise.cuh
    [[ -f $answer ]] || answer=$answers/$example.cuh
    [[ -f $answer ]] || { printf 'untouched\nthere is no %s\n' "$answers/$example/exercise.cuh" && return; }
    mkdir -p "$work/$example" "$work/$folder"
    cp "$root/$folder"/*.cu* "$work/$folder/"
    cp -f "$answer" "$work/$folder/exercise.cuh"
    cd "$work" || return
    if ! timeout 120 "$build/bin/ladder-cc" --builds sanitize -I "$root/$folder" "$(ladder_of "$example")" -o "$example/program" 2>"$example/log"; then
        printf 'failed\nit does not compile: %s\n' "$(grep -m1 -E 'error|ladder-cc' "$example/log")"
        return
    fi

    RANDOM=$seed
    trials_for "$example" >"$example/trials"
    while read -r -a options; do
        timeout -k 1 "$patience" "$example/program" --kernel mine --sanitize --json "${options[@]}" >"$example/report" 2>"$example/log" </dev/null
        status=$?
        ((status == 0)) && grep -q '"kernel": "mine", "status": "passed"' "$example/report" && continue
        if grep -q 'Write your kernel' "$example/log" && grep -q 'Your launch here' "$folder/exercise.cuh" && ! grep -q '<<<' "$folder/exercise.cuh"; then
            printf 'untouched\nedit %s/exercise.cuh\n' "$folder"
            return
        fi
        echo failed
        case $status in
        124 | 137) echo "it did not finish in $patience seconds" ;;
        0) echo "it ended the program before the check" ;;
        1) sed -E "s/^program: mine is wrong: //; q" "$example/log" | grep . || echo "it ended the program" ;;
        *) echo "it crashed, with status $status" ;;
        esac
        echo "${options[*]}"
        return
    done <"$example/trials" 2>/dev/null
    echo passed
}

for example in "${chosen[@]}"; do
    (($(jobs -r | wc -l) < $(nproc))) || wait -n
    [[ ! -t 2 ]] || printf 'marking %-20s\r' "$example" >&2
    mark "$example" >"$work/$example.mark" &
done
wait

passed=0 separator=''
if $json; then
    printf '{"seed": %s, "device": {"kind": "cpu", "name": "CPU emulator with the sanitizer"}, "results": [' "$seed"
else
    printf '%-30s\n' "Marked on the CPU emulator with the sanitizer, with --seed $seed"
fi
for example in "${chosen[@]}"; do
    mapfile -t lines <"$work/$example.mark"
    status=${lines[0]:-failed} reason=${lines[1]:-} trial=${lines[2]:-}
    [[ $status == passed ]] && ((++passed))
    if $json; then
        printf '%s\n  {"example": "%s", "status": "%s", "attempted": %s, "reason": %s, "options": %s}' "$separator" "$example" \
            "${status/untouched/failed}" "$([[ $status == untouched ]] && echo false || echo true)" "$(json_string "$reason")" "$(json_string "$trial")"
        separator=,
    else
        printf '  %-14s%-11s%s\n' "$example" "$status" "$reason"
        [[ -z $trial ]] || printf '%27s./run %s --kernel mine --sanitize %s\n' '' "$example" "$trial"
    fi
done
if $json; then
    printf '\n ], "passed": %d, "total": %d}\n' $passed ${#chosen[@]}
else
    echo "$passed of ${#chosen[@]} passed."
fi
((passed == ${#chosen[@]}))
