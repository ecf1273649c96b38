# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The GPU's benchmark and its targets.

# An example with its peers added, from peers/. If they do not build, the example alone.
build_with_peers() {
    local compile=("$build/bin/ladder-cc" --if-changed --builds gpu "$here/peers/$1.cu" -o "$work/$1")
    [[ -z $(cache_value OpenMP_CXX_LIB_NAMES) ]] || compile+=(-fopenmp)
    if [[ $1 == dot_product ]]; then
        "${compile[@]}" -DWITH_CUBLAS -lcublas 2>"$work/$1.log" && return
        say "cuBLAS is not installed, so its targets are skipped"
    fi
    "${compile[@]}" 2>"$work/$1.log" && return
    say "the peers of $1 do not build, so their targets are skipped; see $work/$1.log"
    cp "$build/bin/$1" "$work/$1"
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
speed "julia 8192x8192" tuned threads 4
bench "$build/bin/julia" --center 0.001,0

bench "$build/bin/ray_constant"
speed "ray_constant, 200 spheres" tuned global 30
bench "$build/bin/ray_constant" --spheres 2000
speed "ray_constant, 2000 spheres" tuned global 150
