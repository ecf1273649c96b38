# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# --profile counts as Nsight Compute does, and reports so that a beginner can act.

# field EXPRESSION: in Python, where k is the first kernel of profile.json.
field() { python3 -c "import json; p = json.load(open('profile.json')); k = p['kernels'][0]; print($1)"; }

scores_with() {
    needs "$1"
    needs python3
    expect 0 ladder-cc --nvcc none --cxx "$1" "$tests/profile/kernels.cu" -o program
    LADDER_PROFILE=profile.json expect 0 ./program
    never 'warning|error'
    cp out names
    expect 0 python3 "$tests/profile/score.py" profile.json names "$tests/profile/nsight.txt"
    local exact all
    read -r exact _ all _ < <(tail -n 1 out)
    within "$exact" 91 "$all"
    [[ $(tr '\n' ' ' <"$root/docs/profile.md") == *"**$exact of the $all**"* ]] || fail "docs/profile.md does not say $exact of $all"
}

test_slow_matches_nsight_compute_with_gcc() { scores_with g++; }
test_slow_matches_nsight_compute_with_clang() { scores_with clang++; }

test_gpu_gives_the_record() {
    needs_gpu
    PATH+=:${CUDACXX%/*}
    needs ncu
    [[ $(nvidia-smi --query-gpu=compute_cap --format=csv,noheader) == 9.0* ]] || skip "the record is Hopper's"
    expect 0 bash "$tests/profile/record.sh"
    diff <(tail -n +2 out) <(tail -n +2 "$tests/profile/nsight.txt")
}

wasteful() {
    expect 0 ladder-cc --nvcc none "$tests/profile/wasteful.cu" -o program
    LADDER_PROFILE=$1 expect 0 ./program "${@:2}"
}

line_of() { place_of "$tests/profile/wasteful.cu" "// $1" | cut -d: -f2; }

test_the_report_leads_with_the_waste() {
    wasteful 1
    prints_only 'done'
    says "$(line_of collide).*atomic"
    never 'stride of' # which costs little beside the atomics
    says 'idle lanes'
    says '^ *ncu --metrics l1tex__t_requests.* \./program$'
    says 'about [0-9.]+ us .*by estimate'
    LADDER_PROFILE=profile.json expect 0 ./program
    grep -oE '"line": [0-9]+, [^}]*"waste": "[^"]*' profile.json >err
    says "$(line_of strided).*stores with a stride of 512 bytes, so each warp touches 32 sectors where 4 would do"
    says "$(line_of conflict).*bank"
    says "$(line_of differ).*constant"
    says "$(line_of divide).*warp"
    LADDER_PROFILE=1 expect 0 ./program 4
    never 'stride|bank|collide'
}

test_json_has_every_count() {
    needs python3
    wasteful profile.json
    equal "$(field "k['name'], k['launches'], k['sampled']")" 'wasteful 2 False'
    equal "$(field "[list(l['global']['store'].values()) for l in k['lines'] if l['line'] == $(line_of strided)]")" '[[4, 128, 16]]'
    equal "$(field "list(k['shared']['store'].values())")" '[4, 128, 4]'
    equal "$(field "k['atomics']['collisions'], k['constant']['differing'], k['barriers']")" '124 4 2'
    equal "$(field "k['divergent_branches'], k['active_lanes'] < 32")" '4 True'
    equal "$(field "[p['kernels'][1]['shapes'][0][key] for key in ('block', 'partial_warps')]")" '[[48, 1, 1], 1]'
}

test_registers_come_from_nvcc() {
    needs_nvcc
    needs python3
    compile gpu,cpu,sanitize "$tests/profile/wasteful.cu"
    LADDER_PROFILE=profile.json expect 0 ./program
    within "$(field "k['registers']")" 8 64
}

test_slow_a_large_grid_is_sampled_the_same_each_time() {
    needs python3
    wasteful profile.json 131072
    cp profile.json first.json
    LADDER_THREADS=1 LADDER_PROFILE=profile.json expect 0 ./program 131072
    cmp first.json profile.json
    equal "$(field "k['sampled'], k['global']['store']['requests'], k['global']['store']['sectors']")" 'True 1048576 4194304'
}

test_only_an_error_withholds_the_profile() {
    expect 0 ladder-cc --nvcc none -w "$tests/emulator/mistakes/kernels.cu" -o program
    LADDER_PROFILE=1 expect 0 ./program lock_step
    says 'warning: race in shared memory'
    says wavefronts
    LADDER_PROFILE=1 LADDER_SANITIZE=1 expect 1 ./program lock_step
    says 'has no profile'
    never wavefronts
}

test_a_bad_file_is_refused_before_the_run() {
    expect 0 ladder-cc --nvcc none "$tests/profile/wasteful.cu" -o program
    mkdir folder.json
    for file in absent/profile.json folder.json profile.txt; do
        LADDER_PROFILE=$file expect 2 ./program
        says "$file"
        prints_only ''
    done
}

test_the_page_in_a_browser() {
    needs chromium
    local name='<img src=x onerror=alert(1)>.cu' line
    line=$(line_of conflict)
    cp "$tests/profile/wasteful.cu" "$name"
    expect 0 ladder-cc --nvcc none "$name" -o program
    LADDER_PROFILE=page.html expect 0 ./program
    ! grep -E '(src|href)="?(https?:)?//' page.html || fail "the page is not self-contained"
    # Clicks a line, and replaces the page with what a reader would then see.
    cat >>page.html <<END
<script>addEventListener('load', () => {
    const row = [...document.querySelectorAll('summary')].find(s => s.innerText.includes('// conflict'));
    row.parentNode.open = false;
    row.click();
    const drawing = row.parentNode.querySelector('svg');
    document.body.innerText = [document.images.length + ' images', document.title, row.innerText,
        drawing.getBoundingClientRect().width > 300 ? 'drawn' : 'hidden',
        drawing.querySelectorAll('line').length + ' lanes', document.body.innerText].join('|');
})</script>
END
    HOME=$PWD expect 0 chromium --headless --no-sandbox --disable-gpu --dump-dom "file://$PWD/page.html"
    prints "0 images\|[^|]*profile\|[^|]*${line}[^|]*\|drawn\|32 lanes"
    prints '&lt;/script&gt;&lt;img src=y&gt;'
    prints '&lt;img src=x onerror'
}

each_compares_its_steps() {
    expect 0 "$1" --profile --size 96 --json
    local step
    for step in $("$1" --list | awk '/^ +[a-z]/ { print $1 }'); do
        says "^ +$step +[0-9]"
    done
    says sectors
}

# 512^3 takes 65,536 of mma's products, or 4,096 of this wgmma's by each of four warps.
test_slow_tensor_cores_and_ldmatrix_are_counted() {
    expect 0 ladder-cc --nvcc none -arch=sm_90a "$tests/bench/tensor_cores.cu" -o program
    LADDER_PROFILE=1 expect 0 ./program mma
    says 'tensor cores +65,?536 instructions'
    says 'shared loads +81,?920 requests, 196,?608 wavefronts'
    LADDER_PROFILE=1 expect 0 ./program wgmma
    says 'tensor cores +16,?384 instructions'
}
