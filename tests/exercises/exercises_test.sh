# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Worked answers pass, and typical wrong ones fail.

answers=$tests/exercises/answers
answered=("$answers"/*.cuh)
answered=("${answered[@]##*/}")
answered=("${answered[@]%.cuh}")
grade() { run grade "$@"; }

# spoil EXAMPLE SED-COMMAND: a wrong answer, in ./wrong.
spoil() {
    mkdir -p wrong
    sed "$2" "$answers/$1.cuh" >"wrong/$1.cuh"
    ! cmp -s "wrong/$1.cuh" "$answers/$1.cuh" || fail "$2 changes nothing"
}

# answer_with EXAMPLE FILE: builds ./EXAMPLE with this as its exercise.
answer_with() {
    mkdir source
    cp "$root/$1"/*.cu* source/
    cp "$2" source/exercise.cuh
    compile "$LADDER_DEVICE" source/ladder.cu -I "$root/$1" -Wno-unknown-pragmas
}

each_untouched() {
    ! grep -q '<<<' "$root/$1/exercise.cuh" || skip "this exercise has been started"
    expect 1 "$1" --kernel mine --size 33
    says "Write your kernel .* in $1/exercise.cuh"
    equal "$(files)" ''
}

test_slow_wrong_answers_fail_alone() {
    spoil vector_add 's/if (j < n) //'
    spoil shared_sync '/__syncthreads/d'
    spoil dot_product 's/= sum;/= blockIdx.x ? 0 : 12861782365696.0f;/'
    spoil ray_constant '/before the next batch/d'
    spoil ripple 's/int first/itn first/'
    spoil julia 's/^    mine<<</    __builtin_trap(); &/'
    cp "$answers/dist_array.cuh" wrong/
    CUDACXX=none expect 1 grade --answers wrong --seed 9 --timeout 200 "${answered[@]}"
    prints 'vector_add +failed +vector_add/exercise.cuh:4: error: out of bounds'
    prints './run grade vector_add --answers wrong --seed 9 --trial 1'
    prints 'shared_sync +failed .*race in shared memory'
    prints 'dot_product +failed +got 12861'
    prints 'ray_constant +failed .*race in shared memory'
    prints 'ripple +failed +it does not compile: ripple/exercise.cuh:2'
    prints 'julia +failed +it crashed'
    prints 'dist_array +passed'
    prints "^1 of ${#answered[@]} passed"
}

test_slow_a_hang_fails() {
    spoil dist_array 's/i += (size_t)64 \* 256/i += 0/'
    expect 1 grade --answers wrong --timeout 1 --json dist_array julia
    prints '"dist_array", "status": "failed", "attempted": true, "reason": "it did not finish in 1 seconds"'
    prints '"julia", "status": "failed", "attempted": false'
    ! command -v python3 >/dev/null || python3 -m json.tool out >/dev/null
}

test_slow_a_learners_own_failure_is_shown_by_the_lesson() {
    spoil dist_array 's/i < n/i <= n/'
    cp -r "$root/dist_array" .
    cp wrong/dist_array.cuh dist_array/exercise.cuh
    XDG_CACHE_HOME=$PWD/cache expect 1 ladder grade dist_array --seed 9
    read -r -a arguments < <(sed -n 's, *ladder dist_array ,,p' out)
    compile cpu,sanitize dist_array/ladder.cu -Wno-unknown-pragmas
    expect 1 ./program "${arguments[@]}"
    says 'exercise.cuh:3: error: out of bounds'
}

test_a_wrong_picture_shows_where() {
    spoil julia 's/x >= view.width/x >= view.width - 2/'
    answer_with julia wrong/julia.cuh
    expect 1 ./program --kernel mine --size 30x10
    says 'at \(28, 0\): got nothing'
    equal "$(picture count julia-difference.png 255 0 255)" 20
}

test_gpu_ranks_the_answer() {
    needs_gpu
    answer_with vector_add "$answers/vector_add.cuh"
    expect 0 ./program --kernel mine
    prints 'mine ranks [1-6] of 6'
}

# Each is right at the lesson's own size.
fails_an_awkward_case() {
    cp -r "$root/$1" source
    sed "$3" "$2" >source/exercise.cuh
    compile cpu,sanitize source/ladder.cu -I "$root/$1" -Wno-unknown-pragmas
    expect 1 ./program --kernel mine
    prints 'mine +failed .*it fails with --size'
    rm -r source
}

test_slow_a_friendly_size_is_not_enough() {
    fails_an_awkward_case vector_add "$answers/vector_add.cuh" 's/if (j < n) //'
    says 'error: out of bounds'
    never 'counts bytes'
    fails_an_awkward_case further/attention "$tests/further/answers/attention.cuh" 's/keys_seen_by(query, s)/s.length/'
    says 'batch 0, head 0, row 0, column'
    cp "$answers/vector_add.cuh" right.cuh
    answer_with vector_add right.cuh
    expect 0 ./program --kernel mine
    says 'passes at [0-9]+ awkward sizes'
}

test_slow_a_mismatch_has_coordinates_and_a_cause() {
    cp -r "$root/further/transpose" source
    sed /__syncthreads/d "$tests/further/answers/transpose.cuh" >source/exercise.cuh
    compile cpu,sanitize source/ladder.cu -Wno-unknown-pragmas
    expect 1 ./program --kernel mine --size 70x40
    says 'at \[[0-9]+\], row [0-9]+, column [0-9]+: got'
    says 'exercise.cuh:[0-9]+: error: (race in|read of unwritten) shared memory'
}
