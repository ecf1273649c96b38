# shellcheck shell=bash disable=SC2154 # run.sh and gpu.sh set the variables
# ./run bench --shapes: `tuned` beside the vendor's kernel, at shapes that models have.

declare -A shapes=(
    [softmax]='1048576x128 16384x512 8192x8192 32x131072 1024x128256'
    [matmul]='256 512 1536 2048 1x4096x4096 64x4096x4096 384x384x16384 1024x768x3072 4096x64x4096'
    [tensor_cores]='512 1024 1536 2048 8192 1x4096x4096 16x4096x4096 128x4096x4096 768x768x8192 1024x2304x768 8192x768x3072 3000x5000x3000'
    [attention]='32x16x256x64 8x12x1024x64 4x16x4096x64 8x32x512x128 1x16x8192x128'
)
# The targets for the geometric mean, and for each shape.
declare -A wanted=([softmax]='1.15 0.95' [matmul]='0.97 0.80' [tensor_cores]='0.97 0.80' [attention]='1.00 0.90')

# time_shape LESSON SHAPE: sets `speed`.
time_shape() {
    case $1 in
    softmax | attention)
        local causal=()
        [[ $1 != attention ]] || causal=(--causal)
        bench "$work/$1" --size "$2" --kernel tuned "${causal[@]}"
        speed=$(ratio "$(awk -v shape="$2" '$2 == shape && !/ full | flash / { print $NF }' <<<"$pytorch_times")" "$(time_of tuned)")
        ;;
    *)
        bench "$work/$1" --size "$2" --kernel tuned,cublas
        speed=$([[ -z $(time_of cublas) ]] || field_of tuned against_cublas)
        ;;
    esac
}

sweep_shapes() {
    local shape speed speeds=() list
    read -r -a list <<<"${shapes[$1]}"
    [[ $1 != @(softmax|attention) ]] || time_pytorch "$1" "${list[@]}"
    for shape in "${list[@]}"; do
        time_shape "$1" "$shape"
        target "$1 $shape" "$speed" '>=' "${wanted[$1]#* }"
        speeds+=("$speed")
    done
    target "$1 mean" "$(geometric_mean "${speeds[@]}")" '>=' "${wanted[$1]% *}"
}

((${#lessons[@]})) || lessons=(softmax matmul tensor_cores attention)
for lesson in "${lessons[@]}"; do
    [[ -n ${shapes[$lesson]:-} ]] || refuse "bench: --shapes is for softmax, matmul, tensor_cores and attention"
done
build_lessons "${lessons[@]}"
for lesson in "${lessons[@]}"; do sweep_shapes "$lesson"; done
