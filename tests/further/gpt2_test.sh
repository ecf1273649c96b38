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
test_slow_download() {
    local mirror=mirror/openai-community/gpt2/resolve/main cache=cache/cuda-ladder/gpt2
    needs curl
    make_toy $mirror
    export XDG_CACHE_HOME=$PWD/cache HF_ENDPOINT=file://$PWD/mirror
    printf '%-665s' "$(<$mirror/config.json)" >padded && mv padded $mirror/config.json
    printf '%-1355256s' "$(<$mirror/tokenizer.json)" >padded && mv padded $mirror/tokenizer.json

    expect 2 gpt2 --prompt a
    says 'Add --download'
    [[ ! -e cache ]] || fail "it wrote to the cache without leave"
    expect 1 gpt2 --prompt a --download
    says 'the download of model.safetensors failed'
    equal "$(cd $cache && files)" 'config.json tokenizer.json'

    touch $cache/partial
    expect 2 gpt2 --prompt a
    says 'an earlier download did not finish'

    truncate -s 548105171 $mirror/model.safetensors
    needs script
    script -qec 'gpt2 --prompt a --tokens 1' /dev/null <<<y >out
    prints 'Download openai-community/gpt2'
    prints 'a hello'
    rm -r mirror
    expect 0 gpt2 --prompt a --tokens 1
    truncate -s -1 $cache/model.safetensors
    expect 2 gpt2 --prompt a
    says 'model.safetensors is cut short or changed, so it is not used'
}

# More keys than the attention kernel takes at once.
test_a_long_text() { expect 0 gpt2 --size 300 --kernel cached,tuned --sanitize; }

test_slow_the_full_shape() {
    expect 0 gpt2 --bench --size 2 --kernel tuned --json
    prints '"passed".*"median_us"'
}

test_the_published_model_agrees_with_transformers() {
    [[ -n ${GPT2_FOLDER:-} ]] || skip "GPT2_FOLDER does not name the published model"
    expect 0 "${PYTHON:-python3}" "$tests/further/against_transformers.py" "$GPT2_FOLDER"
    expect 2 gpt2 --model "$GPT2_FOLDER" --prompt "$(printf 'a %.0s' {1..1024})"
    says 'it has 1025 tokens'
}
