# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Removes each barrier and each guard of a lesson's steps, one at a time. Its tests must notice.
# The lesson is built once, with every mutation in it, and the variable MUTANT chooses one.

# Prints "FILE LINE SED-COMMAND" for each barrier and guard in device code, outside the pitfalls.
# A guard compares an index with a limit. One that only saves work is reversed, not removed.
mutations() {
    awk -v limit='(n|end|width|height|rows|columns|s\\.[mnk]|(view|scene)\\.(width|height))' '
        function mutate(command) { gsub(/K/, ++count, command); print FILENAME, FNR, command }
        FNR == 1 { in_pitfall = 0 }
        /^\/\/ ---- / { in_pitfall = /WRONG ON PURPOSE/ }
        /__global__|__device__|DEVICE_INLINE/ { on_device = 1 }
        /^}/ { on_device = 0 }
        in_pitfall || !on_device || /^ *\/\// { next }
        /__syncthreads\(\);/ { mutate("s/__syncthreads()/(is_mutant(K) ? (void)0 : &)/"); next }
        /__syncthreads_or\(/ { mutate("s/__syncthreads_or(/syncthreads_or_unless(K, /"); next }
        /only saves work/ { mutate("s/if (\\(.*\\)) /if (is_mutant(K) != (\\1)) /"); next }
        /(threadIdx.x|lane|row|[ (]i) < [^;]* \? / { mutate("s/\\(threadIdx.x\\|lane\\|row\\|i\\) < /is_mutant(K) || &/"); next }
        /if \(first \+ TILE > n\)/ { mutate("s/if (/if (!is_mutant(K) \\&\\& /"); next }
        /if \((i|x|y|t|lane|thread|threadIdx.x|first \+ 4|slot|x \+ i|p) (<|<=|>=) .*\)/ ||
        $0 ~ "if \\(.* (<|<=|>=) (\\(size_t\\))?" limit "[ )]" {
            mutate(/return;/ ? "s/if (/if (!is_mutant(K) \\&\\& (/; s/) return/)) return/" : "s/if (/if (is_mutant(K) || /")
        }' "$@"
}

# The barriers that the source has, counted in another way than above.
barriers_in() { sed '/WRONG ON PURPOSE/,$d; s,//.*,,' "$1" | grep -c __syncthreads || true; }

# all_are_noticed LESSON TEST [FLAG...]: TEST LESSON --sanitize must pass with no mutant, and fail with each.
all_are_noticed() {
    local folder file line command sources=() count=0
    folder=$(folder_of "$1")
    mkdir -p common bin "$folder"
    cp "$root/$folder"/*.cu* "$folder"
    PATH=$PWD/bin:$PATH
    for file in "$folder"/*.cuh; do
        [[ $file == */exercise.cuh || $file == */train/@(fused|layouts).cuh ]] || sources+=("$file")
    done
    if [[ $1 == ripple ]]; then
        cp "$root/common/pixels.cuh" common/
        sources+=(common/pixels.cuh)
    fi
    for file in "${sources[@]}"; do
        equal "$(mutations "$file" | { grep -c __syncthreads || true; })" "$(barriers_in "$file")"
    done
    mutations "${sources[@]}" >mutants
    while read -r file line command; do
        sed -i "$line { $command; }" "$file"
    done <mutants
    expect 0 ladder-cc --builds sanitize -w "${@:3}" -include "$tests/examples/mutants.h" -I. -I "$root/$folder" "$folder/ladder.cu" -o "bin/$1"
    MUTANT=0 "$2" "$1" --sanitize
    while read -r file line _; do
        if (MUTANT=$((count + 1)) "$2" "$1" --sanitize) 2>/dev/null; then
            echo "no test notices the change to $file:$line: $(sed -n "${line}p" "$file")" >>survivors
        else
            grep -qE 'error: |is wrong' err || fail "$file:$line failed for another reason"
        fi
        count=$((count + 1))
    done <mutants
    [[ ! -f survivors ]] || fail "$(<survivors)"
    within $count 2 99
    echo "$count mutants, all noticed"
}

each_slow() {
    # shellcheck source=tests/examples/kernels_test.sh
    . "$tests/examples/kernels_test.sh"
    all_are_noticed "$1" small_sizes
}

at_every_size() {
    at_its_sizes "$@"
    at_other_shapes "$@"
}

further_slow() {
    # shellcheck source=tests/further/further_test.sh
    . "$tests/further/further_test.sh"
    # shellcheck disable=SC2034 # that file reads it
    programs=$PWD/bin
    if [[ $1 == train ]]; then # whose tensor-core steps would take an hour, for all the mutants
        only_steps=float all_are_noticed train at_its_sizes -DLADDER_EXERCISE_ONLY
    else
        all_are_noticed "$1" at_every_size
    fi
}
