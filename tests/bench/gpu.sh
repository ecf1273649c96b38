# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The GPU's benchmark and its targets. Each lesson has a function.

declare -A libraries=([convolution]='-lnppif -lnppc' [sparse]=-lcusparse)

# A lesson, with its peers from peers/ if it has any. If they do not build, the lesson alone.
build_lesson() {
    local compile=("$build/bin/ladder-cc" --if-changed --builds gpu -o "$work/$1") peers=$here/peers/$1.cu library
    [[ -z $(cache_value OpenMP_CXX_LIB_NAMES) ]] || compile+=(-fopenmp)
    if [[ -f $peers ]]; then
        if grep -q WITH_LIBRARY "$peers"; then
            read -r -a library <<<"${libraries[$1]:--lcublas}"
            "${compile[@]}" "$peers" -DWITH_LIBRARY "${library[@]}" 2>"$work/$1.log" && return
            say "${library[0]#-l} is not installed, so its targets are skipped"
        fi
        "${compile[@]}" "$peers" 2>"$work/$1.log" && return
        say "the peers of $1 do not build, so their targets are skipped; see $work/$1.log"
    fi
    "${compile[@]}" "$root/$(ladder_of "$1")"
}

build_lessons() {
    local lesson
    for lesson; do build_lesson "$lesson" & done
    wait
}

bench_vector_add() {
    bench "$work/vector_add"
    [[ -n $(time_of cub) ]] || say "this toolkit has no cub::DeviceTransform, so its targets are skipped"
    speed "vector_add 2^28" tuned cub 1.00
}

bench_dist_array() {
    bench "$work/dist_array"
    speed "dist_array 2^28" tuned cub 1.00
}

bench_dot_product() {
    bench "$work/dot_product"
    speed "dot_product 2^28" tuned cub 1.00
    speed "dot_product 2^28" tuned cublas 1.02
    target "dot_product 2^28: tuned's relative error" "$(field_of tuned max_error)" '<' 1e-7
    bench "$work/dot_product" --size 2^20
    speed "dot_product 2^20" tuned cub 1.05
    speed "dot_product 2^20" tuned cublas 1.4
}

against_memset() {
    bench "$work/$1"
    speed "$1 8192x8192" tuned memset 0.97
}
bench_ripple() { against_memset ripple; }
bench_shared_sync() { against_memset shared_sync; }

bench_julia() {
    bench "$work/julia"
    speed "julia 8192x8192" tuned threads 5.2
    bench "$work/julia" --center 0.001,0
    speed "julia, off centre" tuned threads 2.8
}

bench_ray_constant() {
    bench "$work/ray_constant"
    speed "ray_constant, 200 spheres" tuned global 40
    bench "$work/ray_constant" --spheres 2000
    speed "ray_constant, 2000 spheres" tuned global 150
}

bench_transpose() {
    bench "$work/transpose"
    in_turns "transpose 16384x16384" tuned cublas 1.00
    in_turns "transpose 16384x16384" tuned copy 0.96
}

bench_histogram() {
    for same in '' --same; do
        bench "$work/histogram" $same
        target "histogram 2^30${same:+ $same}: tuned against the ceiling" "$(field_of tuned share_of_ceiling)" '>=' 0.90
        in_turns "histogram 2^30${same:+ $same}" tuned cub 1.00
    done
}

bench_heat() {
    bench "$work/heat"
    in_turns "heat 16384x16384" tuned copy 2.5
}

bench_matmul() {
    bench "$work/matmul"
    in_turns "matmul 4096" tuned cublas 0.92
    in_turns "matmul 4096" tensor cublas 2
    bench "$work/matmul" --size 1024
    bench "$work/matmul" --size 3001x2999x3003
    in_turns "matmul 3001x2999x3003" tuned cublas 0.95
}

bench_scan() {
    bench "$work/scan"
    in_turns "scan 2^28" tuned cub 1.05
}

bench_streams() {
    bench "$work/streams"
}

# time_pytorch LESSON [SHAPE...]: keeps PyTorch's times for it in `pytorch_times`, and shows them.
time_pytorch() {
    pytorch_times=$("${PYTHON:-python3}" "$here/peers/pytorch.py" "$@" 2>"$work/pytorch.log") ||
        say "PyTorch does not run $1 on this GPU, so its targets are skipped; see $work/pytorch.log"
    table+=('' "PyTorch, in us" "$pytorch_times")
}

# against_pytorch NAME KEY [KERNEL WANTED]: compares a kernel of the last run with the best of
# PyTorch's times whose keys start so.
against_pytorch() {
    local best
    best=$(awk -v key="$2 " 'index($0, key) == 1 { print $NF }' <<<"$pytorch_times" | sort -g | head -n 1)
    target "$1" "$(ratio "$best" "$(time_of "${3:-tuned}")")" '>=' "${4:-1}"
}

bench_convolution() {
    local side
    time_pytorch convolution
    for side in 3 7 15; do
        bench "$work/convolution" --filter $side
        case $side in
        3) in_turns "convolution 3x3" tuned copy 0.95 ;;
        7) in_turns "convolution 7x7" tuned copy 0.85 ;;
        15) target "convolution 15x15: tuned against the ceiling" "$(field_of tuned share_of_ceiling)" '>=' 0.70 ;;
        esac
        in_turns "convolution ${side}x$side" tuned npp 1
        against_pytorch "convolution ${side}x$side: tuned against cuDNN" "convolution $side"
    done
    bench "$work/convolution" --size 16383x16001 --filter 7 --kernel tuned,copy
}

bench_softmax() {
    local size
    time_pytorch softmax
    for size in 262144x1024:0.97 65536x4096:0.95 4096x50257:0.85; do
        bench "$work/softmax" --size "${size%:*}"
        in_turns "softmax ${size%:*}" tuned copy "${size#*:}"
        against_pytorch "softmax ${size%:*}: tuned against PyTorch" "softmax ${size%:*}"
    done
    bench "$work/softmax" --size 200003x1001 --kernel tuned,copy
}

bench_sparse() {
    bench "$work/sparse"
    in_turns "sparse 2^27, even" tuned cusparse 1.05
    bench "$work/sparse" --rows skewed
    in_turns "sparse 2^27, skewed" tuned cusparse 1.00
    bench "$work/sparse" --rows skewed --size 30000001
}

bench_sort() {
    bench "$work/sort"
    in_turns "sort 2^28" tuned cub 0.95
    for keys in equal sorted few; do
        bench "$work/sort" --keys $keys --kernel tuned,cub
    done
    bench "$work/sort" --size 30000001 --kernel tuned,cub
}

bench_tensor_cores() {
    bench "$work/tensor_cores"
    in_turns "tensor_cores 4096" tuned cublas 1.00
    in_turns "tensor_cores 4096" mma cublas 0.60
    bench "$work/tensor_cores" --size 3001x2999x3003 --kernel mma,tuned,cublas
    bench "$work/tensor_cores" --size 3000x5000x3000 --kernel mma,tuned,cublas
}

bench_attention() {
    local causal key
    time_pytorch attention
    for causal in '' --causal; do
        bench "$work/attention" $causal
        key="attention 4x16x4096x128 $([[ -n $causal ]] && echo causal || echo full) flash"
        against_pytorch "attention${causal:+ $causal}: tuned against FlashAttention-2" "$key" tuned 1.5
        against_pytorch "attention${causal:+ $causal}: mma against FlashAttention-2" "$key" mma 0.90
        bench "$work/attention" $causal --size 3x11x3001x64 --kernel mma,tuned
    done
}

bench_gpt2() {
    time_pytorch gpt2
    bench "$work/gpt2"
    against_pytorch "gpt2, token 256: tuned against PyTorch's best" gpt2 tuned 2
    target "gpt2, token 256: tuned against the ceiling" "$(field_of tuned share_of_ceiling)" '>=' 0.60
    bench "$work/gpt2" --size 1024 --kernel tuned
}

bench_backward() {
    time_pytorch backward
    bench "$work/backward"
    against_pytorch "backward: tuned against an addition" "backward addition" tuned 0.85
}

bench_attention_backward() {
    local size
    time_pytorch attention_backward
    for size in 16x12x1024x64 4x16x4096x128; do
        bench "$work/attention_backward" --causal --size $size
        against_pytorch "attention_backward $size: against FlashAttention-2" "attention_backward $size flash" tuned 1.25
    done
}

bench_train() {
    local ours
    time_pytorch train
    bench "$work/train"
    against_pytorch "train 16x1024: tuned against compiled PyTorch" "train compiled"
    ours=$("$work/train" --bench --kernel tuned --memory)
    target "train 16x1024: tuned's memory over PyTorch's" "$(ratio "${ours%% *}" "$(awk '$2 == "megabytes" { print $3 }' <<<"$pytorch_times")")" '<=' 1
}

bench_quantised() {
    local rows
    for rows in 1 16; do
        bench "$work/quantised" --size ${rows}x8192x8192
        in_turns "quantised ${rows}x8192x8192" tuned cublas 2.5
    done
}

if $by_shape; then
    # shellcheck source=tests/bench/shapes.sh
    . "$here/shapes.sh"
    return
fi

if $sweep; then
    for power in 8 10 12 14 16 18 20 22 24 26; do
        bench "$build/bin/vector_add" --size "2^$power"
    done
    return
fi

((${#lessons[@]})) || lessons=("${examples[@]}" "${further[@]}")
build_lessons "${lessons[@]}"
for lesson in "${lessons[@]}"; do
    "bench_$lesson"
done
