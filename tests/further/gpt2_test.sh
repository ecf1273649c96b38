# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# gpt2's prompts, files and download. Only the test of the published model needs the real weights.

make_toy() {
    needs python3
    gpt2 --prompt a --model absent 2>refusal || true
    ! grep -q 'needs the libraries' refusal || skip "gpt2 was built without Jansson and PCRE2"
    python3 "$tests/further/toy_gpt2.py" "$1"
}

test_continues_a_prompt() {
    make_toy toy
    expect 0 gpt2 --model toy --prompt 'hello é' --tokens 2 --json --sanitize
    prints '"prompt_tokens": \[259, 32, 195, 169\], "new_tokens": \[260, 260\], "text": "hello é hello hello"'
    expect 0 gpt2 --model toy --prompt hello --tokens 1 --kernel paced
    prints_only 'hello hello'
    rm toy/tokenizer.json
    expect 0 gpt2 --model toy --prompt 'he<|endoftext|>hell hello' --kernel cached
    prints_only 'he<|endoftext|>hell hello hello hello hello'
    says '4 tokens given and 3 new.*The context is full'
}

test_bad_prompts_are_refused() {
    make_toy toy
    expect 2 gpt2 --model toy --prompt 1234567
    says 'it has 7 tokens, and the model.s context holds 6'
    expect 2 gpt2 --model toy --prompt ''
    says 'it is empty'
    expect 2 gpt2 --model toy --prompt $'caf\xe9'
    says 'not UTF-8'
    expect 2 gpt2 --model toy
    says 'go with --prompt'
    expect 2 gpt2 --size 1025
    says 'from 1 to 1,024'
}

test_bad_files_are_refused() {
    make_toy toy
    local file damage message
    while IFS='|' read -r file damage message; do
        rm -rf bad && cp -r toy bad
        [[ $file != @(merges.txt|vocab.json) ]] || rm bad/tokenizer.json
        eval "$damage bad/$file"
        expect 2 gpt2 --model bad --prompt a
        says "cannot use bad/$message"
        prints_only ''
    done <<'END'
model.safetensors|truncate -s -1|model.safetensors: it is cut short
model.safetensors|truncate -s 100|model.safetensors: it is cut short
model.safetensors|truncate -s 0|model.safetensors: it is cut short
model.safetensors|ln -sf /dev/zero|model.safetensors: it is not a plain file
model.safetensors|sed -i s/F32/I32/|model.safetensors: .* is not F32
config.json|rm|config.json: No such file
config.json|truncate -s 30|config.json: it is cut short
config.json|sed -i 's/"n_layer": 1/"n_layer": 2/'|model.safetensors: it has no tensor h.1
config.json|sed -i 's/"n_embd": 8/"n_embd": 16/'|model.safetensors: .* that config.json calls for
config.json|sed -i 's/"n_head": 1/"n_head": 3/'|config.json: the kernels need
config.json|sed -i 's/{/{"model_type": "llama", /'|config.json: its "model_type"
tokenizer.json|truncate -s -9|tokenizer.json: it is cut short
vocab.json|truncate -s -9|vocab.json: it is cut short
merges.txt|sed -i '$d'|merges.txt: it is cut short
merges.txt|truncate -s -3|merges.txt: merge 5
END
}

# The mirror is a folder, with the toy's files padded to the published lengths.
use_own_caches() {
    needs curl
    unset HF_HOME HF_HUB_CACHE
    export XDG_CACHE_HOME=$PWD/cache
}

test_a_download_asks_first_and_is_checked() {
    local mirror=mirror/openai-community/gpt2/resolve/main
    use_own_caches
    export HF_ENDPOINT=file://$PWD/mirror
    mkdir -p $mirror
    printf '%665s' '{}' >$mirror/config.json
    expect 2 gpt2 --prompt a
    says 'Add --download'
    [[ ! -e cache ]] || fail "it wrote to the cache without leave"
    needs script
    script -qc 'gpt2 --prompt a' /dev/null <<<y >out
    prints 'Download openai-community/gpt2'
    prints 'config.json is not the published file'
    equal "$(cd cache/cuda-ladder/gpt2 && files)" ''
}

test_the_published_files_resume_and_come_from_the_hubs_cache() {
    [[ -n ${GPT2_FOLDER:-} ]] || skip "GPT2_FOLDER does not name the published model"
    local ours=cache/cuda-ladder/gpt2 hubs=cache/huggingface/hub/models--gpt2/snapshots/1
    use_own_caches
    "${PYTHON:-python3}" "$tests/further/flaky_mirror.py" "$GPT2_FOLDER" >port &
    eventually test -s port
    mkdir -p $ours $hubs
    ln -s "$GPT2_FOLDER/model.safetensors" $hubs/
    echo spoilt >$ours/config.json.partial
    HF_ENDPOINT=http://127.0.0.1:$(<port) no_proxy=127.0.0.1 expect 0 gpt2 --prompt a --tokens 0 --download
    says 'going on with .*tokenizer.json'
    never 'fetching .*safetensors'
    cmp $ours/config.json "$GPT2_FOLDER/config.json"
    cmp $ours/tokenizer.json "$GPT2_FOLDER/tokenizer.json"
    cp $ours/*.json $hubs/
    rm -r $ours
    HF_ENDPOINT=file:///nowhere expect 0 gpt2 --prompt a --tokens 0
}

# More keys than the attention kernel takes at once.
test_a_long_text() { expect 0 gpt2 --size 300 --kernel cached,dependent,tuned --sanitize; }

test_slow_blocks_that_poll_get_a_profile() {
    expect 0 gpt2 --size 1 --kernel persistent,paced --profile
    says 'paced .* [0-9]'
    never 'stuck|less work'
}

test_slow_the_full_shape() {
    expect 0 gpt2 --bench --size 2 --kernel tuned --json
    prints '"passed".*"median_us"'
}

test_the_published_model_agrees_with_transformers() {
    [[ -n ${GPT2_FOLDER:-} ]] || skip "GPT2_FOLDER does not name the published model"
    expect 0 "${PYTHON:-python3}" "$tests/further/against_transformers.py" "$GPT2_FOLDER"
    expect 2 gpt2 --model "$GPT2_FOLDER" --prompt "$(printf 'a %.0s' {1..1024})"
    says 'it has 1025 tokens'
    expect 2 gpt2 --model "$GPT2_FOLDER" --prompt a --kernel paced
    says '8 multiprocessors for each head'
}
