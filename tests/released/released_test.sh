# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# What was written against a release still works. The files in each version's folder never change.

# What nvcc makes of an answer does not depend on our release, so these leave it out.
test_slow_answers_in_format_1() {
    export CUDACXX=none
    expect 0 run grade --answers "$tests/released/1.0/answers" --json --timeout 200 \
        vector_add julia ripple shared_sync dot_product ray_constant dist_array
    prints '"passed": 7, "total": 7'
}

test_slow_an_example_from_1_0() {
    compile gpu,cpu,sanitize -O2 "$tests/released/1.0/doubler/doubler.cu"
    expect 0 ./program --json --factor 3
    prints '"kernel": "tuned", "status": "passed"'
    expect 1 ./program --kernel no-guard --sanitize
    says 'doubler.cu:[0-9]+: error: out of bounds'
    CUDA_VISIBLE_DEVICES='' expect 3 ./program --device gpu
}

test_slow_an_example_from_1_0_in_the_checkout() {
    mkdir checkout
    cp -r "$root"/{CMakeLists.txt,LICENSE,run,scripts,common,toolchain} "$tests/released/1.0/doubler" checkout/
    sed -i -e '/^if(LADDER_EXAMPLES)/,/^endif/c add_subdirectory(doubler)' -e '/add_subdirectory(tests)/d' checkout/CMakeLists.txt
    export LADDER_BUILD_DIR=$PWD/built CUDAARCHS=80
    expect 0 checkout/run --no-install doubler --sanitize
    prints 'tuned +passed'
    expect 0 checkout/run --no-install grade --timeout 200
    prints '1 of 1 passed'
}

test_slow_assignments_in_format_1() {
    needs python3
    CUDACXX=none
    for folder in "$tests"/released/1.1/assignments/*; do
        expect 0 run grade --assignment "$folder" --answers "$folder/model.cu" --json --timeout 200
        prints '"passed": 1, "total": 1'
        equal "$(json_value points <out)" "$(sed -n 's/^points = //p' "$folder/assignment.ini" | awk '{ sum += $1 } END { print sum }')"
    done
}

holds_fields() { expect 0 python3 "$tests/released/holds_fields.py" "$@"; }

test_the_profiles_json_from_1_1() {
    needs python3
    cp "$tests"/released/1.1/profile/wasteful.* .
    expect 0 ladder-cc --nvcc none wasteful.cu -o program
    LADDER_PROFILE=now.json expect 0 ./program
    holds_fields wasteful.json now.json waste fix
    sed -i 's/"barriers"/"renamed"/' now.json
    expect 1 python3 "$tests/released/holds_fields.py" wasteful.json now.json waste fix
}

test_slow_a_ladder_from_1_1() {
    needs python3
    cp -r "$tests/released/1.1/transpose" .
    expect 0 ladder-cc --nvcc none transpose/ladder.cu -o program
    expect 0 ./program --size 96 --profile=now.json --json
    cp out results.json
    holds_fields transpose/results.json results.json median_us spread samples
    holds_fields "$tests/released/1.1/profile/transpose.json" now.json waste fix
    expect 1 ./program --kernel no-barrier --sanitize
    says 'kernels.cuh:[0-9]+: error: race in shared memory'
}

test_a_training_checkpoint_in_version_1() {
    needs python3
    python3 "$tests/further/toy_gpt2.py" toy
    cp -r "$tests"/released/1.2/training/* .
    train --text text.txt --model toy --size 2x6 --rate 0.1 --steps 4 --json >out 2>err || true
    ! grep -q 'needs the libraries' err || skip "train was built without Jansson and PCRE2"
    prints '"new_steps": 2,'
    prints "$(<losses)"
}
