# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The GPU's benchmark and its targets.

# An example with its peers added, from peers/. If they do not build, the example alone.
build_with_peers() {
    local compile=("$build/bin/ladder-cc" --if-changed --builds gpu "$here/peers/$1.cu" -o "$work/$1")
    [[ -z $(cache_value OpenMP_CXX_LIB_NAMES) ]] || compile+=(-fopenmp)
    if grep -q WITH_CUBLAS "$here/peers/$1.cu"; then
        "${compile[@]}" -DWITH_CUBLAS -lcublas 2>"$work/$1.log" && return
        say "cuBLAS is not installed, so its targets are skipped"
    fi
    "${compile[@]}" 2>"$work/$1.log" && return
    say "the peers of $1 do not build, so their targets are skipped; see $work/$1.log"
    "$build/bin/ladder-cc" --builds gpu "$root/$(ladder_of "$1")" -o "$work/$1"
}

if $sweep; then
    for power in 8 10 12 14 16 18 20 22 24 26; do
        bench "$build/bin/vector_add" --size "2^$power"
    done
    return
fi

for peers in "$here"/peers/*.cu; do
    build_with_peers "$(basename "$peers" .cu)" &
done
wait

bench "$work/vector_add"
[[ -n $(time_of cub) ]] || say "this toolkit has no cub::DeviceTransform, so its targets are skipped"
speed "vector_add 2^28" tuned cub 1.00

bench "$work/dist_array"
speed "dist_array 2^28" tuned cub 1.00

bench "$work/dot_product"
speed "dot_product 2^28" tuned cub 1.02
speed "dot_product 2^28" tuned cublas 1.02
target "dot_product 2^28: tuned's relative error" "$(grep '"tuned"' <<<"$report" | json_value max_error)" '<' 1e-7

bench "$work/dot_product" --size 2^20
speed "dot_product 2^20" tuned cub 1.05
speed "dot_product 2^20" tuned cublas 1.4

for example in ripple shared_sync; do
    bench "$work/$example"
    speed "$example 8192x8192" tuned memset 0.97
done

bench "$build/bin/julia"
speed "julia 8192x8192" tuned threads 5.2
bench "$build/bin/julia" --center 0.001,0
speed "julia, off centre" tuned threads 2.8

bench "$build/bin/ray_constant"
speed "ray_constant, 200 spheres" tuned global 40
bench "$build/bin/ray_constant" --spheres 2000
speed "ray_constant, 2000 spheres" tuned global 150

bench "$work/transpose"
in_turns "transpose 16384x16384" tuned cublas 1.02
in_turns "transpose 16384x16384" tuned copy 0.96

for same in '' --same; do
    bench "$work/histogram" $same
    target "histogram 2^30${same:+ $same}: tuned against the ceiling" "$(field_of tuned share_of_ceiling)" '>=' 0.90
    in_turns "histogram 2^30${same:+ $same}" tuned cub 1.00
done

bench "$work/heat"
in_turns "heat 16384x16384" tuned copy 2.5

bench "$work/matmul"
in_turns "matmul 4096" tuned cublas 0.92
in_turns "matmul 4096" tensor cublas 2
bench "$work/matmul" --size 1024
bench "$work/matmul" --size 3001x2999x3003

bench "$work/scan"
in_turns "scan 2^28" tuned cub 1.05

"$build/bin/ladder-cc" --if-changed --builds gpu "$root/$(ladder_of streams)" -o "$work/streams"
bench "$work/streams"
