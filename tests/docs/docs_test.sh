# shellcheck shell=bash disable=SC2154,SC2016 # harness.sh sets the variables; backquotes are Markdown's
# What the docs quote, run and link to is true.

sort() { "$build/bin/sort" "$@"; }

pages=("$root"/README.md "$root"/docs/*.md)
for example in "${examples[@]}" "${further[@]}"; do
    pages+=("$root/$(folder_of "$example")"/*.md)
done

# Each fenced block of this language, on one line, with its spaces squeezed.
blocks() { awk -v fence='```'"$1" '$0 == "```" && on { print ""; on = 0 } on { printf "%s ", $0 } $0 == fence { on = 1 }' "$2" | tr -s ' '; }

test_quoted_code_is_in_the_source() {
    local page quote source count=0
    for page in "${pages[@]}"; do
        source=$(find "${page%/*}" -maxdepth 1 -name '*.c*' -type f -exec cat {} + | tr -s ' \n' ' ')
        while read -r quote; do
            [[ $source == *"$quote"* ]] || fail "$page quotes code that is not in the source: $quote"
            count=$((count + 1))
        done < <(blocks cuda "$page")
    done
    within $count 8 999
}

# In a console block, the first line is a command, and its output holds each of the others.
# Lessons write a line's number as LINE, so that they hold when the source moves.
test_slow_quoted_output_is_what_comes_out() {
    local line command count=0
    export LADDER_FRAMES=1
    ln -s "${examples[@]/#/$root/}" "$root/docs" "$root/further" .
    while IFS= read -r line; do
        if [[ $line == '$ ladder '* ]]; then
            read -r -a command <<<"${line#'$ ladder '}"
            if [[ ${command[0]} == *.cu ]]; then
                compile cpu "${command[0]}"
                command=(./program)
            fi
            { "${command[@]}" 2>&1 || true; } | sed -E 's/(\.cuh?):[0-9]+/\1:LINE/g; s/\bline [0-9]+/line LINE/g' >out
            count=$((count + 1))
        elif [[ $line != ... ]]; then
            grep -qF -- "$line" out || fail "${command[*]} does not print: $line"
        fi
    done < <(awk '$0 == "```" { on = 0 } on; $0 == "```console" { on = 1 }' "${pages[@]}")
    within $count 8 999
}

# An example reads its options in order, so a last --list checks them all and runs nothing.
test_commands_are_accepted() {
    local command count=0
    while read -r -a command; do
        is_example "${command[1]}" || continue
        expect 0 "${command[@]:1}" --list
        count=$((count + 1))
    done < <(grep -ohE '\bladder [a-z_]+( --?[^ `]+( [-0-9a-z][^ `]*)?)*' "${pages[@]}" "$root"/*/*.cu "$root"/*/*.cuh)
    within $count 40 999
}

anchors() { sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

test_links_lead_somewhere() {
    local page link target count=0
    for page in "${pages[@]}"; do
        while read -r link; do
            target=$page
            [[ $link == '#'* ]] || target=${page%/*}/${link%#*}
            [[ -e $target ]] || fail "$page links to $link, which does not exist"
            [[ $link != *'#'* ]] || grep -qxF -- "${link#*#}" < <(anchors "$target") || fail "$page links to $link, which has no such heading"
            count=$((count + 1))
        done < <(grep -oE '\]\([^)]+\)|src="[^"]+"' "$page" | sed -E 's/^(\]\(|src=")//; s/.$//')
    done
    within $count 60 999
}

test_slow_the_debugging_session_is_real() {
    needs gdb
    local line commands=() session
    session=$(awk '$0 == "```" { on = 0 } on; $0 == "```gdb" { on = 1 }' "$root/docs/debugging.md")
    while read -r line; do commands+=(-ex "$line"); done < <(sed -n 's/^(gdb) //p' <<<"$session")
    ln -s "$root/docs" .
    expect 0 ladder-cc -G -arch=sm_80 docs/first.cu -o first
    gdb -q -nx -batch "${commands[@]}" ./first >out 2>err || true
    ! grep -q ptrace out err || skip "gdb may not trace programs here"
    while IFS= read -r line; do
        grep -qF -- "$line" out || fail "gdb does not print: $line"
    done < <(grep -v '^(gdb)' <<<"$session")
}

each_lesson_names_every_kernel() {
    local kernel
    expect 0 "$1" --list
    while read -r kernel _; do
        grep -qE -- "(\`|--kernel )${kernel}[\` ]" "$root/$(folder_of "$1")"/*.md || fail "the lesson leaves out $kernel"
    done <out
}

further_lesson_names_every_kernel() { each_lesson_names_every_kernel "$1"; }

test_troubleshooting_quotes_real_messages() {
    local message source
    source=$(find "$root/common" "$root/toolchain" -type f -exec cat {} + | tr -s ' \n' ' ' | sed 's/" "//g')
    while read -r message; do
        [[ $source == *"$message"* ]] || fail "nothing prints: $message"
    done < <(cut -s -d'|' -f2 "$root/docs/troubleshooting.md" | grep -oE '`[^`]+`' | tr -d '`')
}
