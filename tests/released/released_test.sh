# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# What was written against a release still works. The files in each version's folder never change.

test_slow_answers_in_format_1() {
    expect 0 bash "$root/scripts/grade.sh" --answers "$tests/released/1.0/answers" --json --timeout 200 \
        vector_add julia ripple shared_sync dot_product ray_constant dist_array
    prints '"passed": 7, "total": 7'
}

test_slow_an_example_from_1_0() {
    local flag
    for flag in --example -O2; do
        compile gpu,cpu,sanitize $flag "$tests/released/1.0/doubler/doubler.cu"
        expect 0 ./program --json --factor 3
        prints '"kernel": "tuned", "status": "passed"'
        expect 1 ./program --kernel no-guard --sanitize
        says 'doubler.cu:[0-9]+: error: out of bounds'
        CUDA_VISIBLE_DEVICES='' expect 3 ./program --device gpu
    done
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
