# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# --draw: its data against accesses worked out by hand, and its page in a browser.

runs=$tests/drawing/runs.cu

needs_browser() {
    needs chromium
    python3 -c 'import playwright' 2>/dev/null || skip "Python lacks playwright"
}

in_browser() { HOME=$PWD expect 0 python3 "$tests/drawing/in_browser.py" "$@"; }
line_of() { place_of "$runs" "// $1" | cut -d: -f2; }

test_the_json_has_each_access() {
    needs python3
    compile cpu,sanitize "$runs"
    LADDER_DRAW=run.json expect 0 ./program flip
    prints_only 'done'
    python3 - "$(line_of fill)" "$(line_of drain)" "$(line_of count)" <<'END'
import json, sys
fill, drain, count = map(int, sys.argv[1:])
(launch,) = json.load(open("run.json"))["launches"]
assert [launch[key] for key in ("kernel", "grid", "block", "complete")] == ["flip", [2, 1, 1], [4, 1, 1], True]
expected = [(count, "atomic", "global", "total", block, 0, 1, 0, 4) for block in range(2)]
for block, thread in ((b, t) for b in range(2) for t in range(4)):
    expected += [(fill, "load", "global", "in", block, thread, 0, 16 * block + 4 * thread, 4),
                 (fill, "store", "shared", "tile", block, thread, 0, 4 * thread, 4),
                 (drain, "load", "shared", "tile", block, thread, 1, 12 - 4 * thread, 4),
                 (drain, "load", "constant", "offsets", block, thread, 1, 4 * block, 4),
                 (drain, "store", "global", "out", block, thread, 1, 16 * block + 4 * thread, 4)]
keys = "line kind space array block thread phase offset bytes".split()
assert sorted(tuple(access[key] for key in keys) for access in launch["accesses"]) == sorted(expected)
END
    # The checks skip a read that repeats another, and the drawing must not.
    expect 0 matmul --kernel shared --size 16 --draw=matmul.json
    equal "$(grep -c '"load", "space": "shared"' matmul.json)" $((2 * 16 * 16 * 16))
}

test_any_run_gets_a_file_of_under_5_mb() {
    compile cpu,sanitize "$runs"
    local run ending
    for run in wide deep many; do
        for ending in json html; do
            LADDER_DRAW=$run.$ending expect 0 ./program $run
            within "$(stat -c %s $run.$ending)" 20000 4999999
        done
    done
    grep -q '"complete": false' wide.json || fail "a part is called complete"
    grep -q '"block": 8191,' wide.json || fail "the last block is not drawn"
    LADDER_DRAW=null.json expect 1 ./program null
    grep -q 'null pointer in a kernel' null.json || fail "a fatal finding has no drawing"
    LADDER_DRAW=abort.json expect 134 ./program abort
    grep -q '"kernel": "tree"' abort.json || fail "a crash has no drawing"
}

test_its_file_is_refused_or_saved_whole() {
    compile cpu,sanitize "$runs"
    LADDER_DRAW=nowhere/run.html expect 2 ./program tree
    says 'cannot write nowhere/run.html'
    LADDER_DRAW=run.png expect 2 ./program tree
    says 'ends in .html, .svg or .json'
    LADDER_DRAW='run.svg#wrap=1' expect 2 ./program tree
    says "'wrap' is not accepted"
    ln -s /dev/full full.html
    LADDER_DRAW=full.html expect 1 ./program tree
    prints_only 'done'
    says 'cannot write full.html: No space'
    echo '<p>my own</p>' >program.html
    LADDER_DRAW=1 expect 2 ./program tree
    equal "$(<program.html)" '<p>my own</p>'
    rm program.html
    mkdir bin
    printf '#!/bin/sh\necho "%s1" >opened\n' '$' >bin/xdg-open && chmod +x bin/xdg-open
    PATH=$PWD/bin:$PATH LADDER_DRAW=1 expect 0 ./program tree
    [[ ! -e opened ]] || fail "it was opened with no display"
    PATH=$PWD/bin:$PATH DISPLAY=:99 LADDER_DRAW=1 expect 0 ./program tree
    eventually grep -qs "^$PWD/program.html" opened
    expect 2 julia --draw --device gpu
}

test_slow_the_page_answers_each_question() {
    needs_browser
    compile cpu,sanitize "$runs"
    local run pages=()
    for run in flip short overrun race rows tree wide deep many; do
        LADDER_DRAW=$run.html expect 0 ./program $run
        pages+=("$run" "$run.html")
    done
    expect 0 tensor_cores --kernel mma --size 128 --draw=mma.html
    in_browser "${pages[@]}" fragments mma.html
}

test_slow_a_failed_answer_is_drawn_at_its_first_wrong_cell() {
    needs_browser
    export XDG_CACHE_HOME=$PWD/cache CUDACXX=none
    expect 0 ladder init course
    cd course || return
    cat >vector_add/exercise.cuh <<'END'
__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    const size_t i = blockIdx.x * 8 + threadIdx.x;
    if (i < n) c[i] = i == 21 ? 77 : a[i] + b[i];
}
static void launch_mine(Job *job) { mine<<<(job->n + 7) / 8, 8>>>(job->a, job->b, job->c, job->n); }
END
    expect 1 ladder vector_add --kernel mine
    says 'to see what it did: ladder vector_add --kernel mine --size 31 --draw'
    expect 1 ladder grade vector_add
    prints 'its drawing, with --size 31'
    in_browser wrong_cell "$XDG_CACHE_HOME"/cuda-ladder/*/drawings/vector_add.html
    prints '^c\[21\] holds 77'
    prints '^Thread 5 has threadIdx 5 and blockIdx 2'
}

test_slow_feedback_draws_a_trial_unless_it_is_hidden() {
    needs_browser
    export CUDACXX=none
    cp -r "$root/assignments/first_program" week1
    echo 'trial = n=777 a=3' >week1/hidden.ini
    mkdir -p class/{ada,bob}
    sed 's/if (i < n)/if (i < n \&\& i != 5)/' week1/model.cu >class/ada/saxpy.cu
    sed 's/if (i < n)/if (i < n \&\& (n != 777 || i != 5))/' week1/model.cu >class/bob/saxpy.cu
    expect 1 run grade --assignment week1 --class class --feedback pages
    in_browser wrong_cell pages/ada.html
    prints '\[5\].* Nobody writes it'
    grep -q 'fails a hidden one' pages/bob.html || fail "bob passes"
    ! grep -qE 'iframe title|777' pages/bob.html || fail "a hidden trial is drawn"
}

# The order of a line's accesses is the compiler's, and the pictures are gcc's.
test_the_lessons_pictures_are_what_their_runs_give() {
    [[ $(cache_value CMAKE_C_COMPILER) != *clang* ]] || skip "the pictures are made with gcc"
    expect 0 bash "$root/scripts/pictures.sh" "$PWD/made"
    local picture count=0
    while read -r picture; do
        cmp "made/$picture" "$root/$picture" || fail "$picture has drifted. Run: ./run pictures"
        count=$((count + 1))
    done < <(cd made && find . -name '*.svg')
    within $count 20 999
}
