# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The profile's estimates are near a GPU's times, and its verdicts name the change that pays.

verdicts=$tests/estimate/verdicts.cu
build_verdicts() { expect 0 ladder-cc --nvcc none "$@" "$verdicts" -o program; }

# field EXPRESSION: in Python, where k is the list of kernels in profile.json.
field() { python3 -c "import json; k = json.load(open('profile.json'))['kernels']; print($1)"; }

# leads_with NAME PATTERN
leads_with() {
    LADDER_PROFILE=1 expect 0 ./program "$1"
    grep -m1 -A2 'verdicts.cu:' err | tr -s ' \n' ' ' | grep -qE "$2" || fail "$1 does not lead with: $2"
}

verdicts_with() {
    needs "$1"
    needs python3
    build_verdicts --cxx "$1"
    leads_with reuse "$(place_of "$verdicts" '// reuse'): .* each element of left and right .* 64 times"
    leads_with accumulate "$(place_of "$verdicts" '// accumulate'): .* same address of totals .* local variable"
    leads_with hoard 'occupancy of 6%, limited by shared memory.* Make stage no larger'
    leads_with square 'Pad each row of tile from 32 elements to 33, and a warp takes 1 wavefront'
    leads_with even_rows 'bank conflict. Let neighbouring lanes'
    LADDER_SAMPLE=1 leads_with one_block 'only 1 block'
    never 'results are not valid' # it is small enough to run in full
    says 'global loads +131,072 requests'
    LADDER_SAMPLE=1 expect 0 ./program harmless
    says 'limited by the speed of memory'
    says 'Use wider loads'
    never bank
    expect 0 vector_add --size 2^24 --kernel tuned --sample-only
    says 'No change within the kernel'

    LADDER_PROFILE=profile.json expect 0 ./program spelling
    equal "$(field "[k[0][key] == k[1][key] for key in ('global', 'work', 'estimate')]")" '[True, True, True]'
    LADDER_PROFILE=profile.json expect 0 ./program reuse
    equal "$(field "[k[0]['work'][key] for key in ('float_flops', 'float_instructions', 'memory_bytes')]")" '[524288, 8192, 49152]'
}

test_verdicts() { verdicts_with g++; }
test_slow_verdicts_with_clang() { verdicts_with clang++; }

time_of() { sed -n "s/^$1 //p" out; }

test_cards_and_timers() {
    build_verdicts
    LADDER_CARD=h100 expect 0 ./program timers
    says 'CUDA events give estimated times, for: NVIDIA H100'
    equal "$(wc -l <err)" 1
    within "$(time_of in_turn)" 200 210 # 4 MiB each way, at the card's 45 GB/s
    within "$(time_of at_once)" 100 105
    within "$(time_of kernel)" 5 9
    sed 's/^pinned_gbs.*/pinned_gbs = 4.5\r/' "$root/toolchain/cards/h100.card" | sed -z 's/\n/\r/; s/\n/\r/' >slow.card
    LADDER_CARD=slow.card expect 0 ./program timers
    within "$(time_of at_once)" 930 950
    for card in t4 a100 rtx4090; do
        for file in 1 profile.html; do LADDER_CARD=$card LADDER_PROFILE=$file expect 0 ./program hoard && cat err >>"$card"; done
        for report in "$card" profile.html; do grep -q 'not measured' "$report" || fail "$report does not say so"; done
    done
    LADDER_CARD=gtx1 expect 2 ./program timers
    says 'h100, h200'
    sed -i 's/^l2_mib.*/l2_mib = many/' slow.card
    LADDER_CARD=slow.card expect 2 ./program timers
    says "slow.card:8: 'l2_mib' must be a number"
    LADDER_SAMPLE=1 LADDER_SANITIZE=1 expect 2 ./program timers
}

test_the_roofline_in_a_browser() {
    needs chromium
    expect 0 matmul --size 64 --kernel coalesced,shared --profile=page.html
    cat >>page.html <<'END'
<script>addEventListener('load', () => {
    const plot = document.querySelector('.roofline'), roof = plot.querySelectorAll('.roof')[1].getBoundingClientRect();
    const under = [...plot.querySelectorAll('.kernel')].map(k => k.getBoundingClientRect())
        .filter(k => k.width > 8 && k.top > roof.top && k.left > roof.left && k.right < roof.right);
    document.body.innerText = under.length + ' under the roof|' + plot.textContent;
})</script>
END
    HOME=$PWD expect 0 chromium --headless --no-sandbox --disable-gpu --dump-dom "file://$PWD/page.html"
    prints '2 under the roof'
    prints '2\. matmul_shared.*GFLOP/s'
}

# scores_as_documented SET ROW. The last digits depend on the compiler, and the manual has gcc 12's.
scores_as_documented() {
    expect 0 python3 "$tests/estimate/accuracy.py" "$tests/estimate/times/$1.txt" estimates
    [[ $(g++ -dumpfullversion) != 12.* ]] || grep -qxF "| $2 $(<out)" "$root/docs/profile.md" || fail "docs/profile.md has other figures"
}

test_slow_kernels_that_were_set_aside() {
    needs python3
    expect 0 ladder-cc --nvcc none "$tests/estimate/corpus.cu" -o corpus
    for card in h100 h200; do
        LADDER_SAMPLE=1 LADDER_CARD=$card expect 0 ./corpus held_out
        cp out estimates
        scores_as_documented $card-held_out "learners' | ${card^^}"
    done
}

# todays_score ROW OPTION...
todays_score() {
    needs python3
    expect 0 ladder-cc "${@:2}" "$tests/estimate/corpus_today.cu" -o corpus
    LADDER_SAMPLE=1 LADDER_CARD=h200 expect 0 ./corpus held_out
    cp out estimates
    scores_as_documented h200-held_out_today "$1 | H200"
}

test_slow_todays_kernels_that_were_set_aside() { todays_score "today's" --nvcc none; }

test_slow_todays_kernels_with_their_registers() {
    needs_nvcc
    [[ $("$CUDACXX" --version) == *'release 13.0'* ]] || skip "the manual's figures are for nvcc 13.0"
    todays_score "today's, with nvcc" -arch=sm_90a
}

test_slow_ladders_are_ranked_as_on_a_gpu() {
    needs python3
    local lesson
    for lesson in dot_product:2^24 ray_constant:1024 transpose:4096 histogram:2^26 ripple:2048; do
        expect 0 "${lesson%:*}" --size "${lesson#*:}" --sample-only "--profile=${lesson%:*}.json"
    done
    expect 0 python3 "$tests/estimate/lessons.py" "$root/docs/data/bench.json" ./*.json
    expect 0 streams --size 2^22 --sample-only --kernel pageable,pinned
    says 'pageable .* 2 +its copies'
}

test_gpu_measures_a_card() {
    needs_gpu
    expect 0 run card
    cp out mine.card
    LADDER_DEVICE=cpu expect 0 vector_add --card mine.card
    never 'not measured'
}

test_todays_kernels() {
    needs python3
    local source=$tests/estimate/todays.cu
    expect 0 ladder-cc --nvcc none -arch=sm_90 "$source" -o program
    LADDER_CARD=rtx4090 LADDER_PROFILE=profile.json expect 0 ./program counts
    prints_only 128
    equal "$(field "[each['name'] for each in k]")" "['multiply_pairs', 'rescale<__half>', 'rescale<__nv_bfloat16>', 'tile<16>', 'tile<24>']"
    equal "$(field "[(each['work']['float_instructions'], each['work']['double_instructions']) for each in k[:3]]")" '[(16, 0), (3, 0), (3, 0)]'
    # ldmatrix takes 16 bytes from each of 8 rows. In rows of 32 bytes, two of those share their banks.
    equal "$(field "[each['shared']['load']['wavefronts'] for each in k[3:]]")" '[8, 4]'

    LADDER_PROFILE=profile.json expect 0 ./program prices
    equal "$(field "[(each['work']['float_instructions'], each['work']['special_instructions']) for each in k[:3]]")" '[(7, 1), (2, 1), (0, 1)]'
    equal "$(field "k[3]['shared']['load']['requests']")" 8

    LADDER_CARD=rtx4090 LADDER_SAMPLE=1 expect 0 ./program doubles
    says 'limited by its arithmetic in double'
    says 'Use float where'
    LADDER_SAMPLE=1 expect 0 ./program narrow
    says "$(place_of "$source" '// narrow'): .* only 2 bytes of in"
    tr -s ' \n' ' ' <err | grep -qE "[0-9] GB/s, [0-9]+% of the card's peak" || fail "the verdict has no speed"
    LADDER_SAMPLE=1 expect 0 ./program tiled
    never 'Load a tile once'

    LADDER_SAMPLE=1 LADDER_PROFILE=profile.json expect 134 ./program checks_itself
    prints_only $'64 right\n256 right'
    says 'only a sample of multiply ran'
    never hours
    equal "$(field "k[0]['launches']")" 3
}
