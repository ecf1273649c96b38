# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Each drill and exercise: the starter fails, the worked answer passes, and the mistake that the
# hints warn of is told something that fits. cases.ini has the three.

# setting FILE SECTION KEY
setting() { sed -n "/^\[$2\]/,/^\$/ s/^$3 = //p" "$1"; }
case_of() { setting "$tests/exercises/cases.ini" "$@"; }

# marked STATUS NAME FILE
marked() { expect "$1" run grade "$2" --answers "$3" --seed 1 --timeout 200; }

check_exercise() {
    local name=$1 starter=$2 nvcc=$CUDACXX
    if [[ $name == *-* ]]; then
        nvcc=${NVCC_FOR_DRILLS:-$CUDACXX}
        sed "$(case_of "$name" answer)" "$starter" >answer.cuh
    else
        cp "$tests"/*/answers/"$name.cuh" answer.cuh
    fi
    sed "$(case_of "$name" mistake)" answer.cuh >mistake.cuh
    CUDACXX=none marked 1 "$name" "$starter"
    prints "$(case_of "$name" starter | grep .)"
    CUDACXX=$nvcc marked 0 "$name" answer.cuh
    CUDACXX=none marked 1 "$name" mistake.cuh
    prints "$(case_of "$name" advice | grep .)"
    never 'does not compile'
}

check_lesson() {
    local list section count=0
    list=$root/$(folder_of "$1")/exercises.ini
    while read -r section; do
        within "$(setting "$list" "$section" hint | wc -l)" 3 4
        if [[ $section == exercise ]]; then
            check_exercise "$1" "${list%/*}/exercise.cuh"
        else
            check_exercise "$1-$section" "${list%/*}/drills/$section.cuh"
        fi
        count=$((count + 1))
    done < <(sed -n 's/^\[\(.*\)\]/\1/p' "$list")
    within $count 3 4
}

each_slow_exercises() { check_lesson "$1"; }
further_slow_further_exercises() { check_lesson "$1"; }

# ladder learn takes a file with its starter's fingerprint as not done, without marking it.
test_each_starter_has_its_fingerprint() {
    needs python3
    cmake --install "$build" --prefix installed >/dev/null
    expect 0 installed/bin/ladder init course
    (cd course && expect 0 timeout 20 ../installed/bin/ladder learn --list --json)
    local lesson file fingerprint count=0
    while read -r lesson file fingerprint; do
        [[ $(setting "$root/$(folder_of "$lesson")/exercises.ini" "$(basename "$file" .cuh)" starter) == "$fingerprint" ]] ||
            skip "$file has been started, or else its starter in exercises.ini should be $fingerprint"
        count=$((count + 1))
    done < <(python3 -c 'import json; [print(e["lesson"], e["file"], e["fingerprint"]) for e in json.load(open("out"))["exercises"]]')
    within $count 50 999
}

test_slow_the_compiler_speaks_of_the_learners_own_code() {
    sed 's/__bfloat162float(t.q\[own + i\])/s.heads.x/; s/__shfl_xor_sync(~0u, /__shfl_xor_sync(/' "$tests/further/answers/attention.cuh" >wrong.cuh
    CUDACXX=none marked 1 attention wrong.cuh
    prints '9 \| +score \+= s.heads.x \* '
    prints 'candidate.*__shfl_xor_sync|no matching function'
    never 'emu::|emu_kernel|EMU_'
}

test_the_profile_names_a_conflict_at_the_exercises_size() {
    cp -r "$root/further/transpose" source
    sed 's/\[17\]/[16]/' "$tests/further/answers/transpose.cuh" >source/exercise.cuh
    compile cpu,sanitize source/ladder.cu -Wno-unknown-pragmas
    expect 0 ./program --kernel mine --size 512 --profile
    says 'That is a bank conflict. Pad each row of tile'
    says '^  wavefront +one turn'
    never 'No change within'
}

test_an_answer_is_held_to_its_task() {
    sed 's/512/256/g; s/if (j < n) .*/(void)j;/' "$tests/exercises/answers/vector_add.cuh" >one_each.cuh
    CUDACXX=none marked 1 vector_add one_each.cuh
    prints 'the result is right, but the task is two elements to each thread'
    prints 'threads is 65536, but the goal is at most'
}
