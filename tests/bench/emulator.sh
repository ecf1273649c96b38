# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The emulator's benchmark and its targets. Its times say nothing about a GPU.

export LADDER_DEVICE=cpu LADDER_SKIP=0
"$build/bin/ladder-cc" --if-changed --builds cpu "$here/plain_loop.cu" -o "$work/plain_loop"

for problem in julia ripple; do
    read -r plain one_core < <(LADDER_THREADS=1 "$work/plain_loop" $problem)
    two_cores=''
    (($(nproc) < 2)) || read -r _ two_cores < <(LADDER_THREADS=2 "$work/plain_loop" $problem)
    target "$problem: time on one core, over a plain C loop's" "$(ratio "$one_core" "$plain")" '<=' 1.3
    target "$problem: speed on two cores, over one" "$(ratio "$one_core" "$two_cores")" '>=' 1.7
done

for program in barriers allocations slices streaming trees timing_loop; do
    "$build/bin/ladder-cc" --if-changed --nvcc none "$here/$program.cu" -o "$work/$program"
done
quietly() { "$@" 2>"$work/messages"; }

read -r plain kernel < <(LADDER_SANITIZE=0 LADDER_THREADS=1 "$work/barriers" 512)
target "barriers: time on one core, over a plain C loop's" "$(ratio "$kernel" "$plain")" '<=' 2
read -r plain kernel < <(LADDER_SANITIZE=1 LADDER_THREADS=1 quietly "$work/barriers" 512)
target "barriers: the same under --sanitize" "$(ratio "$kernel" "$plain")" '<=' 25
read -r seconds _ < <(LADDER_PROFILE=1 LADDER_THREADS=2 quietly "$build/tests/measure" "$work/barriers" 1024 alone)
target "barriers: seconds to profile 1024x1024 on two cores" "$seconds" '<' 10

for waits in barriers shuffles; do
    read -r plain kernel < <(LADDER_SANITIZE=0 LADDER_THREADS=1 "$work/trees" $waits)
    target "trees by $waits: time on one core, over plain C loops'" "$(ratio "$kernel" "$plain")" '<=' 5
done

"$build/bin/ladder-cc" --if-changed --nvcc none -arch=sm_90a "$here/tensor_cores.cu" -o "$work/tensor_cores"
for instruction in mma wgmma; do
    seconds=$(LADDER_SANITIZE=0 LADDER_THREADS=2 "$work/tensor_cores" $instruction)
    target "seconds for a 512^3 bfloat16 matmul by $instruction" "$seconds" '<' 3
done

read -r few _ < <(LADDER_SKIP='' quietly "$build/tests/measure" "$work/timing_loop" 1)
read -r many _ < <(LADDER_SKIP='' quietly "$build/tests/measure" "$work/timing_loop" 100)
target "time for 100 launches that repeat, over one's" "$(ratio "$many" "$few")" '<=' 4

read -r few _ < <(LADDER_SANITIZE=0 "$build/tests/measure" "$work/allocations" 1000000)
read -r many _ < <(LADDER_SANITIZE=0 "$build/tests/measure" "$work/allocations" 3000000)
target "time for 3x the allocations, over 3x the time" "$(ratio "$many" "(3 * $few)")" '<=' 1.3

read -r few _ < <(LADDER_SANITIZE=1 "$build/tests/measure" "$work/slices" 20000)
read -r many _ < <(LADDER_SANITIZE=1 "$build/tests/measure" "$work/slices" 80000)
target "--sanitize: time for 4x the launches, over 4x the time" "$(ratio "$many" "(4 * $few)")" '<=' 1.3

# A run with no flag may take 1.5x the time plus 3 s, and 1.5x the memory plus 200 MB.
for program in 'barriers 1024 alone' streaming; do
    read -ra command <<<"$program"
    read -r plain plain_kib < <(LADDER_SANITIZE=0 "$build/tests/measure" "$work/${command[0]}" "${command[@]:1}")
    read -r checked kib < <(quietly "$build/tests/measure" "$work/${command[0]}" "${command[@]:1}")
    target "${command[0]}: the default checks' time, over their budget" "$(ratio "$checked" "(1.5 * $plain + 3)")" '<=' 1
    target "${command[0]}: their memory, over their budget" "$(ratio "$kib" "(1.5 * $plain_kib + 195312)")" '<=' 1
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

# As a new user meets it: with an empty cache, and with no lesson built.
rm -rf "$work/cache"
first_run() { (cd / && XDG_CACHE_HOME=$work/cache quietly "$build/tests/measure" "$build/bin/ladder" "$@"); }
read -r seconds _ < <(first_run)
target "ladder: seconds to build and run the seven" "$seconds" '<' 20
read -r seconds _ < <(first_run "$root/docs/first.cu")
target "ladder my.cu: seconds to build and run it" "$seconds" '<' 4

for command in 'barriers 512' 'streaming'; do
    read -r -a command <<<"$command"
    read -r checked _ < <(quietly "$build/tests/measure" "$work/${command[0]}" "${command[@]:1}")
    read -r drawn _ < <(LADDER_DRAW=$work/drawing.html quietly "$build/tests/measure" "$work/${command[0]}" "${command[@]:1}")
    target "${command[0]}: --draw's time, over twice the checked run's and a second" "$(ratio "$drawn" "(2 * $checked + 1)")" '<=' 1
done
for example in vector_add julia shared_sync; do
    read -r checked _ < <(quietly "$build/tests/measure" "$build/bin/$example" --sanitize --json)
    read -r drawn _ < <(quietly "$build/tests/measure" "$build/bin/$example" --draw="$work/drawing.html")
    target "$example: the same under --sanitize" "$(ratio "$drawn" "(2 * $checked + 1)")" '<=' 1
done

# From a save to its verdict, once the lesson's reference is in the cache. A pass takes longest.
for example in "${examples[@]}"; do
    verdict=("$build/bin/ladder" --checkout grade "$example" --answers "$root/tests/exercises/answers")
    "${verdict[@]}" >/dev/null
    read -r seconds _ < <(quietly "$build/tests/measure" "${verdict[@]}")
    target "$example: seconds for a verdict" "$seconds" '<' 3
done

# PYTHON names a Python that has PyTorch. Each number is another text of the one kernel.
edit_loop() { TORCH_EXTENSIONS_DIR=$work/extensions quietly "$build/tests/measure" "$build/bin/ladder" "$here/edit_loop.py" "$1"; }
seconds=''
if "${PYTHON:-python3}" -c 'import torch' 2>/dev/null; then
    edit_loop $RANDOM >/dev/null
    read -r seconds _ < <(edit_loop $((RANDOM + 32768)))
fi
target "PyTorch: seconds from a change to one kernel to its result" "$seconds" '<=' 10
