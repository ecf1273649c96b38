# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The test suite leaves nothing out in silence.

test_every_layout_of_a_test_is_found() {
    printf '%s\n' 'test_usual() {' ':' '}' 'test_one_line() { :; }' 'function test_keyword { :; }' \
        'each_Brace_below ()' '{ :; }' '  test_indented() { # a comment' ':; }' 'helper() { :; }' >some_test.sh
    expect 0 bash "$tests/list_tests.sh" some_test.sh
    equal "$(xargs <out)" 'test_usual test_one_line test_keyword each_Brace_below test_indented'
    echo 'test_unclosed() {' >some_test.sh
    ! bash "$tests/list_tests.sh" some_test.sh 2>/dev/null || fail "a broken suite is accepted"
}

# A GPU's tests reuse others, and without a GPU nothing else would notice that one was renamed.
test_every_test_that_is_called_exists() {
    local name count=0
    while read -r name; do
        grep -q "^$name() " "$tests"/*/*_test.sh || fail "$name is called, and does not exist"
        count=$((count + 1))
    done < <(sed -nE 's/^(.*&&)? +((test|each|further)_\w+)([ ;].*)?$/\2/p' "$tests"/*/*_test.sh)
    within $count 8 999
}

test_only_a_missing_device_switches_its_tests_off() {
    # shellcheck disable=SC2034 # has_gpu reads it
    local build=$PWD status
    mkdir bin
    for status in 0 1 139 3; do
        printf '#!/bin/sh\nexit %d\n' $status >"bin/${examples[0]}"
        chmod +x bin/*
        if has_gpu; then echo on; else echo off; fi
    done >answers
    equal "$(xargs <answers)" 'on on on off'
}
