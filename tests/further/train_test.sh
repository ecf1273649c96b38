# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Part 5: the CPU's references, and training on a text, with its checkpoints.

make_text() {
    train --text absent 2>refusal || true
    ! grep -q 'needs the libraries' refusal || skip "train was built without Jansson and PCRE2"
    rm refusal
    cat "$root/docs/primer.md" "$root"/*/README.md >text.txt
}

tiny=(train --text text.txt --layers 1 --size 2x8)
losses() { grep -o '"losses": .*' out; }
step_saved_in() { head -c 400 "$1/training.safetensors" 2>/dev/null | grep -aoP '"steps":"\K[0-9]+'; }
has_saved() { [[ -n $(step_saved_in "$1") ]]; }

test_slow_the_references_agree_with_finite_differences() {
    compile cpu "$tests/further/finite_differences.cu" -Wno-unknown-pragmas
    expect 0 ./program
    prints '^norm: 0 wrong, and 21 not zero'
    prints '^attention: 0 wrong, and 60 not zero'
    prints '^causal attention: 0 wrong, and 5[0-9] not zero'
    prints '^model: 0 wrong, and 1[0-9]{3} not zero'
}

# The mean of some of the losses, in hundredths.
mean_loss() { losses | grep -oP '[0-9]\.[0-9]+(?=[],])' | "$@" | awk '{ sum += $1 } END { printf "%d", 100 * sum / NR }'; }

test_slow_the_loss_falls() {
    make_text
    expect 0 train --text text.txt --steps 150 --json
    within "$(mean_loss head -n 1)" 540 570
    within "$(mean_loss tail -n 20)" 200 330
    prints '"sample": "#.* [a-z]+ [a-z]+ ' # it has learned that there are words
}

test_a_run_reports_and_saves() {
    make_text
    expect 0 "${tiny[@]}" --steps 3
    prints '^step 3 of 3: loss 5\.[0-9]+, [0-9]+ tokens/s'
    prints '^A sample:'
    equal "$(cd text-model && files)" 'config.json loss.svg model.safetensors tokenizer.json training.safetensors'
    equal "$(grep -oP "points='\K[^']*" text-model/loss.svg | wc -w)" 3
    expect 0 gpt2 --model text-model --prompt 'Thé' --tokens 2 --json
    prints '"prompt_tokens": \[84, 104, 195, 169\]'
}

# interrupted SIGNAL STATUS OPTION...: stops a long run once it has saved, and goes on for 5 steps more.
interrupted() {
    local status=0 steps
    set -m # or else a command in the background ignores Ctrl-C
    "${tiny[@]}" "${@:3}" --steps 1e6 --save-every 2 --save "$1" >/dev/null 2>stopped &
    set +m
    eventually has_saved "$1"
    expect 2 "${tiny[@]}" "${@:3}" --save "$1"
    says 'another run is saving'
    kill "-$1" $!
    wait $! || status=$?
    equal $status "$2"
    steps=$(($(step_saved_in "$1") + 5))
    touch "$1/.ladder-draft-123456"
    expect 0 "${tiny[@]}" "${@:3}" --steps $steps --save "$1" --json
    prints '"new_steps": 5,'
    losses >resumed
    expect 0 "${tiny[@]}" "${@:3}" --steps $steps --save "whole-$1" --json
    equal "$(losses)" "$(<resumed)"
    diff -r "$1" "whole-$1"
}

test_it_goes_on_with_the_same_losses() {
    make_text
    interrupted INT 130
    grep -q 'The same command goes on' stopped
    interrupted KILL 137
}

test_gpu_it_goes_on_with_the_same_losses() {
    needs_gpu
    make_text
    interrupted KILL 137 --size 16x200 --width 256 --layers 2
}

test_another_run_is_not_overwritten() {
    make_text
    expect 0 "${tiny[@]}" --steps 2
    cp -r text-model kept
    expect 2 "${tiny[@]}" --size 2x9
    says 'holds a run with --size 2x8, and this one has 2x9'
    expect 2 train --text text.txt --size 2x8 --model text-model
    says 'started from another model'
    echo more >>text.txt
    expect 2 "${tiny[@]}"
    says 'started from another text'
    diff -r text-model kept
    rm kept/training.safetensors
    expect 2 "${tiny[@]}" --save kept
    says 'kept has a model.safetensors .* would be lost'
    truncate -s 9000 text-model/training.safetensors
    expect 2 "${tiny[@]}"
    says 'cut short'
}

test_failures_harm_no_checkpoint() {
    make_text
    expect 0 "${tiny[@]}" --steps 2 --rate 3000
    cp -r text-model kept
    expect 1 bash -c "ulimit -f 100; ${tiny[*]} --steps 3 --rate 3000"
    says 'cannot write text-model/training.safetensors: File too large'
    diff -r text-model kept
    expect 1 "${tiny[@]}" --steps 100 --rate 3000
    says 'became NaN or infinite at step [0-9]+.* The checkpoint of step 2 is unharmed'
    diff -r text-model kept
}

test_bad_requests_are_refused() {
    make_text
    local options message
    : >empty.txt
    echo Hello >short.txt
    while IFS='|' read -r options message; do
        read -r -a options <<<"$options"
        expect 2 train "${options[@]}"
        says "$message"
    done <<END
--text empty.txt|it is empty
--text short.txt|it has 6 tokens, and each text of a batch takes 33
--text absent.txt|No such file
--text .|not a plain file
--text $root/docs/images/julia.png|not plain text
--text text.txt --layers 1000 --width 2048|is available; give a smaller size or model
--text text.txt --width 100|a multiple of 64
--text text.txt --model absent|absent/config.json
--text text.txt --model absent --layers 2|for a new model
--text text.txt --save text.txt|cannot save in text.txt
--steps 3|goes with --text
END
    equal "$(files)" 'empty.txt short.txt text.txt'
}

test_a_text_is_the_same_however_it_was_saved() {
    make_text
    echo 'Un café, naïve et sûre, à la crème.' >text.txt
    expect 0 "${tiny[@]}" --steps 1
    sed 's/$/\r/' text.txt >windows
    for encoding in UTF-16 WINDOWS-1252; do
        iconv -f UTF-8 -t $encoding windows >text.txt
        expect 0 "${tiny[@]}" --steps 1
        says 'is at step 1'
    done
}

test_it_fine_tunes_a_model_with_merges() {
    make_text
    needs python3
    python3 "$tests/further/toy_gpt2.py" toy
    rm toy/tokenizer.json
    expect 2 train --text text.txt --model toy
    says "more than this model's context of 6"
    expect 0 train --text text.txt --model toy --size 2x6 --steps 2 --sanitize
    expect 0 gpt2 --model text-model --prompt hello --tokens 1 --json
    prints '"prompt_tokens": \[259\], "new_tokens": \[260\]'
}

# As for Ampere cards, and for a T4.
test_gpu_code_for_older_cards() {
    needs_gpu
    local lesson architecture
    for lesson in backward attention_backward train quantised; do
        for architecture in compute_75 compute_80; do
            { ladder-cc --builds gpu -arch=$architecture -w "$root/further/$lesson/ladder.cu" -o $lesson-$architecture &&
                ./$lesson-$architecture --size 70 --json >$lesson-$architecture.json; } &
        done
    done
    wait
    equal "$(cat ./*.json | grep -c '"tuned", "status": "passed"')" 8
    equal "$(cat ./*.json | grep -c '"failed"')" 0
}

against_pytorch() {
    "${PYTHON:-python3}" -c 'import transformers' 2>/dev/null || skip "Python lacks transformers"
    make_text
    "${PYTHON:-python3}" "$tests/further/training_against_pytorch.py" text.txt "$1"
}

test_agrees_with_pytorch() { against_pytorch small; }
test_gpu_the_124m_model_agrees_with_pytorch() { needs_gpu && against_pytorch 124M; }

test_it_fine_tunes_the_published_model() {
    [[ -n ${GPT2_FOLDER:-} ]] || skip "GPT2_FOLDER does not name the published model"
    printf 'One, two, three, four' >text.txt
    expect 0 train --text text.txt --model "$GPT2_FOLDER" --size 1x6 --steps 2 --rate 0.001 --json
    within "$(mean_loss head -n 1)" 100 400
    within "$(mean_loss tail -n 1)" 1 $(($(mean_loss head -n 1) - 10))
    expect 0 gpt2 --model text-model --prompt 'One, two,' --tokens 1
    prints_only 'One, two, three'
}
