# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The further lessons, at the sizes that each one declares.

programs=$build/bin
sort() { "$programs/sort" "$@"; }

kernels_of() { "$1" --list | grep "${@:2}" | cut -d' ' -f1; }

# all_pass LESSON OPTION...
all_pass() {
    local kernels
    kernels=${only_steps:-$(kernels_of "$1" -vE ' (pitfall|exercise): ')}
    expect 0 "${wrapper[@]}" "$programs/$1" "${@:2}" --kernel "${kernels//$'\n'/,}" --json
    prints "\"kind\": \"$LADDER_DEVICE\""
    equal "$(grep -cE '"passed"|"skipped", "reason": "(a texture holds|it needs an? (GPU|H100|width))' out)" "$(wc -l <<<"$kernels")"
}

at_its_sizes() {
    local size sizes seed=0
    read -r -a sizes < <("$1" --trials)
    within ${#sizes[@]} 5 99
    for size in "${sizes[@]}"; do
        all_pass "$@" --size "$size" --seed $((++seed))
    done
}

further_emulated() {
    all_pass "$1"
    [[ $1 == train ]] || at_its_sizes "$1"
}

further_slow_at_awkward_sizes() {
    if [[ $1 == train ]]; then # whose other steps are slow to emulate, and mostly the same kernels
        only_steps=$'bfloat16\nlayouts' all_pass train --size 1x9 --sanitize
        local only_steps=$'float\ntuned'
    fi
    at_its_sizes "$1" --sanitize
}

further_gpu() {
    needs_gpu
    all_pass "$1"
    at_its_sizes "$1"
}

further_gpu_huge() {
    needs_gpu
    (all_pass "$1" --size "$("$1" --trials | tail -n 1)") && return
    ! grep -q 'is available' err || skip "$(<err)"
    return 1
}

further_gpu_compute_sanitizer() {
    local sizes
    read -r -a sizes < <("$1" --trials)
    if [[ $1 == train ]]; then # initcheck does not see what TMA stores, which later kernels read
        only_steps=float sanitizer_tools=initcheck under_compute_sanitizer all_pass train
        local -x sanitizer_tools='memcheck racecheck synccheck'
    fi
    under_compute_sanitizer all_pass "$1" --size "${sizes[-2]}"
}

further_refuses_bad_sizes() {
    for size in 0 -1 2x2x2x2 3x 600000x1x1 2^40; do
        expect 2 "$1" --size "$size"
        says 'size'
    done
    [[ $1 != gpt2 ]] || return 0 # whose longest text fits anywhere
    expect 2 bash -c "ulimit -v 2000000; $programs/$1 --size $("$1" --trials | tail -n 1)"
    says 'is available'
}

further_pitfalls_are_diagnosed() {
    local kernel count=0
    for kernel in $(kernels_of "$1" ' pitfall: '); do
        if [[ $1 != @(softmax|quantised) ]]; then # whose pitfalls give a wrong result anywhere
            expect 2 "$1" --kernel "$kernel"
            says 'add --sanitize'
        fi
        expect 1 "$1" --kernel "$kernel" --sanitize --json
        says "further/$1/[a-z]+\.cuh:[0-9]+: (error: (race in|read of unwritten|the host did not wait|out of bounds|tile refilled)|note: (an infinity|a NaN) starts)"
        count=$((count + 1))
    done
    within $count 1 9
}

declare -A breakage=(
    [transpose]='s/= tile\[x\]\[y\]/= tile[y][y]/'
    [histogram]='s/own\[data\[i\]\], 1/own[data[i] \/ 2], 1/'
    [heat]='s/= next_temperature(before, x, y)/= next_temperature(before, y, x)/'
    [matmul]='s/sum += a_tile/sum -= a_tile/'
    [scan]='s/gap < THREADS;/gap < THREADS \/ 2;/'
    [convolution]='s/top + y - RADIUS/top + y/'
    [softmax]='s/sum += __shfl_xor/sum = __shfl_xor/'
    [sparse]='s/i = a->starts\[row\];/i = a->starts[row] + 1;/'
    [sort]='s/gap = run \/ 2; gap > 0/gap = run \/ 2; gap > 1/'
    [tensor_cores]='s/k += SIDE/k += 2 * SIDE/'
    [attention]='s/key <= query; key++) { \/\/ the/key < query; key++) { \/\/ the/'
    [gpt2]='s/cache->values\[earlier\]/cache->values[0]/'
    [backward]='s/d_normed - by_mean - /d_normed - /'
    [attention_backward]='s/(d_weight - delta)/(d_weight + delta)/'
    [train]='/cudaMemset/d'
    [quantised]='s/(code - 8)/(code - 7)/'
    [streams]='s/if (i < n) c/if (i < n - 1) c/'
)

runs_alone() {
    export LADDER_FRAMES=2
    cp "$root/further/$1/$1.cu" copy.cu
    within "$(wc -l <copy.cu)" 30 119
    compile "$2" copy.cu
    expect 0 ./program
    prints '^0 of [0-9]+ [a-z]+ differ'
    never '\.cu:[0-9]'
}

further_slow_standalone() { runs_alone "$1" cpu,sanitize; }
further_gpu_standalone() { needs_gpu && runs_alone "$1" gpu; }

further_slow_broken_standalone_fails() {
    sed "${breakage[$1]}" "$root/further/$1/$1.cu" >broken.cu
    compile cpu broken.cu
    expect 1 ./program
    prints '^[1-9][0-9]* of [0-9]+ [a-z]+ differ'
}

further_untouched_exercise() {
    ! grep -q '<<<\|(mine' <(grep -v '^//' "$root/further/$1/exercise.cuh") || skip "this exercise has been started"
    expect 1 "$1" --kernel mine --json
    says "Write your kernel .* in further/$1/exercise.cuh"
}

test_run_takes_one_or_all() {
    expect 0 run further --size 9
    prints "All ${#further[@]} examples agree"
    expect 0 run matmul --size 2x3x4 --json
    prints '"size": \[2, 3, 4\]'
}

test_histogram_of_one_value() { all_pass histogram --same --size 40000 --sanitize; }

# More tiles than one warp can look back at.
test_a_long_scan() { expect 0 scan --kernel tuned --size 1200001 --seed 1; }

test_every_filter() {
    for side in 1 3 5 9 11 13 15; do
        all_pass convolution --filter $side --size $((261 + side % 4))x70 --seed $side
    done
    all_pass convolution --filter 15 --size 400x100 --seed 1
    expect 2 convolution --filter 4
    says 'odd'
}

test_convolution_takes_a_png() {
    expect 0 convolution --size 70x33 --filter 3 --output first.png
    expect 0 convolution --input first.png --filter 1 --output same.png
    prints '70x33 pixels'
    cmp first.png same.png
    expect 0 convolution --input first.png --output blurred.png
    ! cmp -s first.png blurred.png || fail "the picture was not blurred"
    head -c 100 first.png >cut.png
    for file in cut.png absent.png "$root/README.md" /dev/zero .; do
        expect 2 convolution --input "$file"
        says "cannot read $file as a PNG"
    done
    expect 2 convolution --input first.png --size 9
    says 'its own size'
}

test_convolution_keeps_its_input() {
    expect 0 convolution --size 20 --output convolution.png
    cp convolution.png kept.png
    expect 2 convolution --input convolution.png --output ./convolution.png
    says 'is the input'
    expect 0 convolution --input convolution.png
    cmp convolution.png kept.png
    equal "$(echo ./*.png)" './convolution-output.png ./convolution.png ./kept.png'
}

test_convolution_reads_a_deep_interlaced_png() {
    needs python3
    python3 "$tests/further/write_ramp.py" 8 0 >plain.png
    python3 "$tests/further/write_ramp.py" 16 1 >deep.png
    for name in plain deep; do expect 0 convolution --input $name.png --filter 1 --output $name-out.png; done
    cmp plain-out.png deep-out.png
    equal "$(picture count deep-out.png 10 10 10)" 1
}

test_keys_of_every_kind() {
    for keys in equal sorted few; do
        all_pass sort --keys $keys --size 17000
    done
    expect 2 sort --keys backwards
    says 'one of: random equal sorted few'
}

# Shapes at which `tuned` takes each of its other ways.
declare -A other_shapes=(
    [softmax]='37x70 50x130 3x20000'
    [matmul]='3x50x700 1x36x2100 2x40x900 9x20x700 66x140x600 40x131x500 700x60x333'
    [tensor_cores]='9x130x1500 30x67x1500 65x257x3300 300x570x70 1000x1100x70'
    [attention]='1x1x270x64 1x1x270x128'
    [backward]='9x520 9x1288 9x2048 3x2056'
    [quantised]='130x9x200'
)

at_other_shapes() {
    local size
    for size in ${other_shapes[$1]:-}; do
        expect 0 "${wrapper[@]}" "$programs/$1" "${@:2}" --size "$size" --kernel tuned
    done
}

every_way() { for lesson in "${!other_shapes[@]}"; do at_other_shapes "$lesson" "$@"; done; }

test_slow_tuned_takes_every_way() { every_way --sanitize; }
test_gpu_tuned_takes_every_way() { under_compute_sanitizer every_way; }

test_gpu_a_copy_has_no_share_of_the_arithmetic() {
    needs_gpu
    expect 0 ladder-cc --builds gpu "$tests/bench/peers/convolution.cu" -o program
    expect 0 ./program --bench --size 4096 --kernel tuned,copy --filter 15
    prints 'Arithmetic bounds this problem: .*, and tuned reaches'
    expect 0 ./program --bench --size 4096 --kernel tuned,copy --filter 3 --json
    prints '"kernel": "copy".*"share_of_ceiling"'
}

test_skewed_rows() { all_pass sparse --rows skewed --size 150001 --sanitize; }

# market KIND LINE...
market() { printf '%s\n' "%%MatrixMarket matrix coordinate $1" "${@:2}" >a.mtx; }

test_sparse_takes_matrix_market() {
    market 'real general' '% a comment' '' '3 4 3' '3 2 -1e3' '' ' 1 1 .5' '3 4 2'
    all_pass sparse --input a.mtx --sanitize
    prints '"size": \[3\]'
    market 'Pattern SYMMETRIC' '3 3 2' '1 1' '3 1'
    sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' a.mtx
    all_pass sparse --input a.mtx --sanitize
    prints '"size": \[3\]'
    tr -d '\n' <a.mtx >mac.mtx
    all_pass sparse --input mac.mtx
    prints '"size": \[3\]'
    market 'integer general' '9000 2 0'
    all_pass sparse --input a.mtx --sanitize
}

test_sparse_names_the_bad_line() {
    local kind lines message
    while IFS='|' read -r kind lines message; do
        market "$kind" "${lines//;/$'\n'}"
        expect 2 sparse --input a.mtx
        says "a.mtx:$message"
    done <<END
complex general|1 1 0|1: the values
real hermitian|1 1 0|1: the matrix
real symmetric|2 3 0|2: a symmetric matrix must be square
real general|2 2 99999999999|2: the number of entries .* 268435456
real general|2 2 1;3 1 1|3: the row .* 1 to 2
real general|2 2 1;1 0 1|3: the column
real general|2 2 1;1 1 1e39|3: the value
real general|2 2 1;1 1|3: the value
real general|2 2 2;1 1 1|4: the file ends
pattern general|2 2 1;1 1 1|3: there is more
real general|2 2 1;1 1 1;2 2 1|4: there are more
END
    expect 2 sparse --input /dev/zero
    says 'not a line of text'
}
