# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The emulator's benchmark and its targets. Its times say nothing about a GPU.

export LADDER_DEVICE=cpu
"$build/bin/ladder-cc" --if-changed --builds cpu "$here/plain_loop.cu" -o "$work/plain_loop"

for problem in julia ripple; do
    read -r plain one_core < <(LADDER_THREADS=1 "$work/plain_loop" $problem)
    two_cores=''
    (($(nproc) < 2)) || read -r _ two_cores < <(LADDER_THREADS=2 "$work/plain_loop" $problem)
    target "$problem: time on one core, over a plain C loop's" "$(ratio "$one_core" "$plain")" '<=' 1.3
    target "$problem: speed on two cores, over one" "$(ratio "$one_core" "$two_cores")" '>=' 1.7
done

for example in "${examples[@]}"; do
    read -r seconds _ < <("$build/tests/measure" "$build/bin/$example" --json)
    target "$example: seconds for the default run" "$seconds" '<' 3
done

LADDER_THREADS=2 bench "$build/bin/ripple" --size 1024
target "ripple 1024x1024: tuned's frames a second on two cores" "$(ratio 1e6 "$(time_of tuned)")" '>=' 60

# A picture is held three times: on the device, on the host, and as the reference.
read -r _ small < <("$build/tests/measure" "$build/bin/shared_sync" --json --size 512x512)
read -r _ large < <("$build/tests/measure" "$build/bin/shared_sync" --json --size 5120x512)
target "shared_sync at 10x: more memory, over more picture" "$(ratio $((large - small)) $((9 * 3 * 1024)))" '<=' 1.1
