# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Removes each barrier and each guard of an example's steps in turn. The kernel tests must notice.

# shellcheck source=tests/examples/kernels_test.sh
. "$tests/examples/kernels_test.sh"

# Prints "FILE LINE SED-COMMAND" for each barrier and guard, outside the pitfalls.
# A guard compares an index with a limit. One that only saves work is reversed, not removed.
mutations() {
    awk '/^\/\/ ---- / { in_pitfall = /WRONG ON PURPOSE/ } FNR == 1 { in_pitfall = 0 }
         function mutate(command) { print FILENAME, FNR, command }
         in_pitfall || /^ *\/\// { next }
         /__syncthreads\(\);/ { mutate("s/__syncthreads();//") }
         /__syncthreads_or\(/ { mutate("s/__syncthreads_or//") }
         /only saves work/ { mutate("s/>=/</"); next }
         /threadIdx.x < .* \? / { mutate("s/threadIdx.x < /true || &/") }
         /if \(first \+ TILE > n\)/ { mutate("s/if (/if (false \\&\\& /") }
         /if \((i|x|y|thread|threadIdx.x|first \+ 4|slot|x \+ i|p) (<|<=|>=) .*\) / {
             mutate(/return;/ ? "s/if (/if (false \\&\\& (/; s/) return/)) return/" : "s/if (/if (true || /")
         }' "$@"
}

# The barriers that the source has, counted in another way than above.
barriers_in() { sed '/WRONG ON PURPOSE/,$d; s,//.*,,' "$1" | grep -c __syncthreads || true; }

each_slow() {
    local file line command count=0 sources=("$1/kernels.cuh")
    mkdir common bin
    cp -r "$root/$1" .
    PATH=$PWD/bin:$PATH
    for file in "$1"/{batched,tuned}.cuh; do
        [[ ! -f $file ]] || sources+=("$file")
    done
    if [[ $1 == ripple ]]; then
        cp "$root/common/pixels.cuh" common/
        sources+=(common/pixels.cuh)
    fi
    for file in "${sources[@]}"; do
        equal "$(mutations "$file" | grep -c __syncthreads)" "$(barriers_in "$file")"
    done
    while read -r file line command; do
        cp "$file" original
        sed -i "$line { $command; }" "$file"
        expect 0 ladder-cc --builds sanitize -I. -I "$root/$1" "$1/ladder.cu" -o "bin/$1"
        if (small_sizes "$1" --sanitize) 2>/dev/null; then fail "no test notices this change to $file:$line: $(sed -n "${line}p" "$file")"; fi
        grep -qE 'error: |is wrong' err || fail "$file:$line failed for another reason"
        cp original "$file"
        count=$((count + 1))
    done < <(mutations "${sources[@]}")
    within $count 2 99
    echo "$count mutants, all noticed"
}
