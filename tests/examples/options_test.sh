# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The command line: what it accepts, what it refuses, and what it prints.

refused() {
    expect 2 "${@:2}"
    says "$1"
    prints_only ''
}

each_describes_itself() {
    export LADDER_DEVICE=gpu # which these must not look for
    expect 0 "$1" --help
    prints "^Usage: $1 "
    expect 0 "$1" --version
    prints "^$1 \(CUDA Ladder\) [0-9]+\.[0-9]+\.[0-9]+$"
    expect 0 "$1" --list
    prints '^tuned +[a-z0-9]'
    says_nothing
}

each_prints_json_alone() {
    needs python3
    expect 0 "$1" --json --size 40 --bench --kernel tuned
    python3 -c 'import json, sys
report = json.load(open("out"))
assert report["example"] == sys.argv[1] and report["device"]["kind"] == "cpu" and set(report["size"]) == {40}
assert report["results"][0]["median_us"] > 0 and "speedup" not in report["results"][0]' "$1"
    equal "$(files)" ''
}

test_sizes() {
    for size in 1024 1K 1k 2^10 1_024 1.024e3; do
        expect 0 dist_array --size $size --json
        prints '"size": \[1024\]'
    done
    expect 0 shared_sync --size 80X60 --json
    prints '"size": \[80, 60\]'
    for size in '' 0 -1 1.5 12abc 0x10 3x3 2^64 1e30 99999999999999999999 8589934593 nan; do
        refused "--size: '${size/^/\\^}' is not accepted; give a whole number from 1 to 8,589,934,592" vector_add --size "$size"
    done
    for size in 0x5 5x0 5x 32769 4294967297x1 1x2x3; do
        refused "--size: '$size' is not accepted; give N or WxH" julia --size $size
    done
}

test_bad_usage() {
    refused "'--bogus' is not accepted; the options are .*--kernel.*--indices" vector_add --bogus
    refused "'stray' is not accepted" vector_add stray
    refused '--size needs a value' vector_add --size
    refused "--kernel: 'fast' is not accepted; give one or more of blocks, threads, grid-stride, wide, tuned" vector_add --kernel tuned,fast
    refused "--kernel: '' is not accepted" vector_add --kernel tuned,
    refused "--device: 'tpu' is not accepted; give auto, gpu or cpu" vector_add --device tpu
    refused 'cannot go with --device gpu' vector_add --device gpu --sanitize
    refused 'makes no picture' vector_add --output sum.png
    refused 'cannot go with --print' vector_add --json --print
    refused "--seed: '-1'" vector_add --seed -1
    refused "--c: '1' is not accepted; give two numbers" julia --c 1
    refused "--scale: '0'" julia --scale 0
    refused "--ref: 'nan'" dist_array --ref nan
    refused "--spheres: '100001' .* 1 to 100,000" ray_constant --spheres 100001
    refused "--frames: '0'" ripple --frames 0
    refused "--output: 'julia.cu' .* ends in .png" julia --output julia.cu
    refused "LADDER_DEVICE: 'tpu'" env LADDER_DEVICE=tpu dist_array
    refused "LADDER_SANITIZE: 'maybe'" env LADDER_SANITIZE=maybe dist_array
    refused "LADDER_FRAMES: 'x'" env LADDER_FRAMES=x ripple
    refused "LADDER_THREADS: '0'" env LADDER_THREADS=0 dist_array
}

test_a_size_that_does_not_fit() {
    (($(awk '/MemTotal/ { print $2 }' /proc/meminfo) < 2 ** 30)) || skip "this machine has room"
    refused '8,589,934,592 elements need 1\.[0-9] TiB of host memory, and [0-9.]+ [MG]iB is available' vector_add --size 2^33 --sanitize
}

test_the_environment_and_options() {
    LADDER_SANITIZE=1 expect 0 dist_array
    prints 'on CPU emulator with the sanitizer'
    LADDER_DEVICE=gpu expect 0 dist_array --device cpu --kernel tuned,computed
    equal "$(grep -oE '^  [a-z]+ +passed' out | xargs)" 'tuned passed computed passed'
    never $'\033'
}

test_colour_only_at_a_terminal() {
    needs script
    TERM=xterm NO_COLOR=1 expect 0 script -qec dist_array /dev/null
    never $'\033'
    TERM=xterm expect 0 env -u NO_COLOR script -qec dist_array /dev/null
    prints $'\033\\[32mpassed'
    prints 'running tuned'
}
