# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# How the benchmark judges its figures. The times here are made up.

# shellcheck source=tests/bench/targets.sh
. "$tests/bench/targets.sh"

test_verdicts() {
    needs python3
    report='{"results": [{"kernel": "peer", "median_us": 1000}, {"kernel": "level", "median_us": 1000},
{"kernel": "just-behind", "median_us": 1000.4}, {"kernel": "wrong", "status": "failed"}]}'
    for kernel in level just-behind wrong absent; do
        speed sum $kernel peer 1.00
    done
    target over "$(ratio 13004 10000)" '<=' 1.3
    equal "$(geometric_mean 0.5 8 2)" 2
    equal "$(geometric_mean 1 '' 2)" ''
    target error 8.8e-13 '<' 1e-7

    expect 0 printf '%s\n' "${verdicts[@]}" "${targets[@]}"
    prints 'level against peer +1 >= 1.00 +met'
    prints 'just-behind against peer +0.9996 >= 1.00 +missed'
    prints 'just-behind against peer", "measured": 0.9996[0-9]*, .*"missed"'
    prints 'wrong against peer +- >= 1.00 +skipped'
    prints 'absent against peer", "measured": null, .*"skipped"'
    prints 'over +1.3004 <= 1.3 +missed'
    prints 'error +8.8e-13 +< 1e-7 +met'
}
