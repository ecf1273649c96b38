# shellcheck shell=bash disable=SC2154 # run.sh sets `report`
# Judges measurements against their targets: as JSON in `targets`, and for people in `verdicts`.

targets=() verdicts=()

field_of() { [[ -z $report ]] || json_value "$2" "$1" <<<"$report"; }
time_of() { field_of "$1" median_us; }

# With enough digits that rounding cannot turn a miss into a hit.
ratio() { [[ -z $1 || -z $2 ]] || awk "BEGIN { printf \"%.12g\", $1 / $2 }"; }

# Empty if any of them is.
geometric_mean() { printf '%s\n' "$@" | awk '!NF { gap = 1 } NF { sum += log($1) } END { if (!gap) printf "%.12g", exp(sum / NR) }'; }

# target NAME MEASURED COMPARISON WANTED. An empty measurement is one that could not be made.
target() {
    local status=skipped shown=-
    [[ -z $2 ]] || read -r status shown < <(awk "BEGIN { printf \"%s %.5g\n\", ($2 $3 $4) ? \"met\" : \"missed\", $2 }")
    targets+=("{\"name\": \"$1\", \"measured\": ${2:-null}, \"comparison\": \"$3\", \"target\": $4, \"status\": \"$status\"}")
    verdicts+=("$(printf '  %-56s%10s %2s %-7s%s' "$1" "$shown" "$3" "$4" "$status")")
}

# speed NAME KERNEL PEER WANTED
speed() { target "$1: $2 against $3" "$(ratio "$(time_of "$3")" "$(time_of "$2")")" '>=' "$4"; }

# The same for a baseline whose samples took turns with the kernel's. A wrong baseline has no time.
in_turns() { target "$1: $2 against $3" "$([[ -z $(time_of "$3") ]] || field_of "$2" "against_$3")" '>=' "$4"; }
