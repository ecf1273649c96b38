# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# ladder learn and ladder hint, in a course that ladder init has made.

start_course() {
    cmake --install "$build" --prefix installed >/dev/null
    export PATH=$PWD/installed/bin:$PATH XDG_CACHE_HOME=$PWD/cache CUDACXX=none
    expect 0 ladder init 'my course'
    cd 'my course' || exit
    grep -q FILL_IN vector_add/drills/index.cuh || skip "the first drill has been started"
}

test_slow_with_no_terminal_it_checks_once() {
    expect 2 ladder learn
    says 'there is no course'
    start_course
    expect 1 ladder learn
    prints '\] 0 of [0-9]+ done'
    prints 'Edit: vector_add/drills/index.cuh'
    prints 'to do: vector_add/drills/index.cuh:[0-9]+: write something in place of FILL_IN'
    sed -i 's/FILL_IN/blockIdx * blockDim/' vector_add/drills/index.cuh
    expect 1 ladder learn
    prints '^failed: it does not compile$'
    prints '^vector_add/drills/index.cuh:4:[0-9]+: error: .*uint3'
    sed -i 's/blockIdx \* blockDim/blockIdx.x * blockDim.x + threadIdx.x/' vector_add/drills/index.cuh
    expect 1 ladder learn
    prints '\] 1 of [0-9]+ done'
    prints '^failed: vector_add/drills/guard.cuh:5: error: out of bounds'
    grep -q '<html' "$(sed -n 's/^Its drawing: *//p' "$scratch/out")"
    read -r -a again < <(sed -n 's/^To run it again: //p' "$scratch/out")
    expect 1 "${again[@]}"
    says '^vector_add/drills/guard.cuh:5: error: out of bounds'

    rm -r "$XDG_CACHE_HOME"
    cd julia || exit
    expect 0 ladder learn --list
    prints '^  done +vector_add-index +/.*/my course/vector_add/drills/index.cuh'
    prints '^  current +vector_add-guard'
    prints '^  to come +julia +exercise.cuh'
    equal "$(sed -nE 's/^  to come +([a-z_]+) .*/\1/p' "$scratch/out" | sed -n 1,3p | xargs)" 'vector_add dist_array julia'
    expect 0 ladder learn --list --json
    prints '{"name": "vector_add-index", "lesson": "vector_add", "file": "vector_add/drills/index.cuh", "done": true,'
    expect 2 ladder learn vector_add-nothing
    says 'is not an exercise'
}

test_hints_come_one_at_a_time() {
    start_course
    expect 0 ladder hint
    prints '^Hint 1 of 3'
    never 'Hint 2'
    expect 0 ladder hint
    prints '^Hint 2 of 3'
    expect 0 ladder hint julia
    never 'Hint 2'
    expect 0 ladder hint
    expect 0 ladder hint
    prints 'no more hints'
    ! grep -rq 'Hint' --include='*.cuh' --include='*.ini' . || fail "the course holds hints"
}

test_slow_in_a_terminal() {
    needs python3
    start_course
    python3 "$tests/exercises/in_terminal.py"
}
