# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Removes each barrier and each guard of an example in turn. The kernel tests must notice.

# shellcheck source=tests/examples/kernels_test.sh
. "$tests/examples/kernels_test.sh"

# Prints "FILE LINE SED-COMMAND" for each barrier and guard, outside the pitfalls.
mutations() {
    awk '/^\/\/ ---- / { in_pitfall = /WRONG ON PURPOSE|--print/ } FNR == 1 { in_pitfall = 0 }
         in_pitfall || /^ *\/\// { next }
         /__syncthreads\(\);/ { print FILENAME, FNR, "s/__syncthreads();//" }
         /if \(first \+ TILE > n\)/ { print FILENAME, FNR, "s/if (/if (false \\&\\& /" }
         /if \(threadIdx.x < half\) / { print FILENAME, FNR, "s/if (/if (true || /" }
         /if \((i|x|thread|first \+ 4|slot|x \+ i|p) (<|<=|>=) .*\) / { print FILENAME, FNR, /return;/ ? "s/if (/if (false \\&\\& (/; s/) return/)) return/" : "s/if (/if (true || /" }' "$@"
}

each_slow() {
    local file line command count=0
    mkdir common bin
    cp -r "$root/$1" .
    PATH=$PWD/bin:$PATH
    local sources=("$1"/*.cu "$1"/tuned.cu[h])
    [[ -f ${sources[1]} ]] || unset 'sources[1]'
    if [[ $1 == ripple ]]; then
        cp "$root/common/pixels.cuh" common/
        sources+=(common/pixels.cuh)
    fi
    while read -r file line command; do
        cp "$file" original
        sed -i "$line { $command; }" "$file"
        expect 0 ladder-cc --example --builds sanitize -I. "$1/$1.cu" -o "bin/$1"
        if (small_sizes "$1" --sanitize) 2>/dev/null; then fail "no test notices this change to $file:$line: $(sed -n "${line}p" "$file")"; fi
        grep -qE 'error: |is wrong' err || fail "$file:$line failed for another reason"
        cp original "$file"
        count=$((count + 1))
    done < <(mutations "${sources[@]}")
    within $count 2 99
    echo "$count mutants, all noticed"
}
