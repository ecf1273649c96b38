# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The folders depend on each other only as docs/architecture.md draws them, and nothing in a circle.

# "FILE HEADER" for each of our headers that a file of common/ or toolchain/ includes.
includes() (
    cd "$root" || exit
    grep -rE --include='*.[ch]' --include='*.cuh' '^#include ["<]' common toolchain |
        while IFS=':"<>' read -r file _ header _; do
            for path in "${file%/*}/$header" "$header" "toolchain/emulator/$header" "toolchain/emulator/include/$header"; do
                [[ -f $path ]] && printf '%s\n' "$file" "$path" && break
            done
        done | xargs realpath --relative-to=. | paste -d' ' - -
)

# "FILE FILE" wherever the first uses a function or a variable that the second defines.
uses() (
    cd "$build" || exit
    find "$@" -name '*.c.o' -exec nm --extern-only --print-file-name --portability {} + |
        sed -E 's,CMakeFiles/[^/]*/,,; s,^toolchain/__/,,; s,\.o:,,' |
        awk -v root="$root" '!($1 in exists) { exists[$1] = (getline line <(root "/" $1)) > 0; close(root "/" $1) }
             !exists[$1] { next }
             $3 == "U" { user[NR] = $1; name[NR] = $2 }
             $3 ~ /^[BDRT]$/ { home[$2] = $1 }
             END { for (i in user) if (name[i] in home) print user[i], home[name[i]] }'
)

all_uses() {
    uses common/CMakeFiles toolchain/CMakeFiles/{ladder_support,ladder_rewriter,ladder-cc,ladder-grade}.dir
    uses toolchain/CMakeFiles/{ladder_support,ladder-command}.dir
    uses toolchain/CMakeFiles/ladder_emulator.dir
}

# Each folder, and those that it may use. "..." adds all that the folders before it may use.
arrows() {
    cat <<'END'
common/base:
common/display: common/base
common/book: common/display ... emulator/include
common/demo: common/book ...
common/trial: common/demo ...
common/ptx: common/book ...
common: common/trial ...
support: common/base
ptx:
cc/rewriter: support ptx
cc/rules: cc/rewriter ...
cc/command: cc/rules ... common/base
cc/source: cc/command ...
cc/compile: cc/source ... emulator/include
cc/link: cc/compile ...
cc: cc/link ...
launcher: common/book ...
ladder: support common/display ...
grader/files: support
grader/marking: grader/files support common/demo ...
grader/class: grader/marking ...
grader/reports: grader/class grader/marking ...
grader: grader/class grader/reports ...
emulator/include:
emulator/support: emulator/include common/base
emulator/events: emulator/support ...
emulator/device/memory: emulator/events ...
emulator/device/threads: emulator/device/memory ...
emulator/device/builtins: emulator/device/threads ...
emulator/device/instrumentation: emulator/device/builtins ...
emulator/device/ptx: emulator/device/instrumentation ... ptx
emulator/runtime: emulator/device/ptx ...
emulator/libraries: emulator/runtime ...
emulator: emulator/runtime ...
emulator/checks: emulator/runtime ...
emulator/reports: emulator/runtime ...
emulator/draw: emulator/reports ...
emulator/profile: emulator/reports ...
emulator/profile/counters: emulator/profile ...
emulator/trace: emulator/runtime ...
END
}

# Prints those of the pairs on standard input that go against the arrows.
against_the_arrows() {
    awk 'function folder(path) {
             sub(/^toolchain\//, "", path); sub(/\/[^\/]*$/, "", path); sub(/\/include\/.*/, "/include", path)
             return path
         }
         NR == FNR {
             sub(/:/, "", $1); may[$1] = " " $1 " "
             for (i = 2; i <= NF; i++) may[$1] = may[$1] ($i == "..." ? may[$(i - 1)] : $i " ")
             next
         }
         !index(may[folder($1)], " " folder($2) " ")' <(arrows) -
}

# A header and its source count as one. tsort names the files of any circle.
has_no_circle() { sed -E 's/\.[ch]( |$)/\1/g' | tsort >/dev/null; }

test_dependencies_follow_the_arrows() {
    { includes && all_uses; } >pairs
    within "$(grep -c 'emulator/checks/.* toolchain/emulator/runtime/' pairs)" 10 999
    equal "$(against_the_arrows <pairs)" ''
    local wrong='toolchain/emulator/runtime/call.c toolchain/emulator/checks/races.h'
    equal "$(against_the_arrows <<<"$wrong")" "$wrong"
}

test_no_files_depend_on_each_other_in_a_circle() {
    { includes && all_uses; } >pairs
    has_no_circle <pairs
    echo 'toolchain/emulator/support/base.c toolchain/emulator/runtime/call.h' >>pairs
    ! has_no_circle <pairs 2>/dev/null || fail "a circle is not noticed"
}

each_example_is_unknown_to_the_libraries() {
    expect 1 grep -rnw "$1" "$root/common" "$root/toolchain"
}

# Writes each of the page's code blocks that starts with "// toolchain/PATH" to that file. One whose
# first line ends in "(add)" goes at the end of the file's declarations.
follow_the_recipes() {
    awk '$0 == "```" { file = "" }
         file { print >file }
         /^\/\/ toolchain\// { file = $2 ($3 == "(add)" ? ".added" : "") }' "$root/docs/architecture.md"
    local header=toolchain/emulator/include/cuda_runtime_api.h
    sed -i "/^cudaError_t cudaGetDeviceCount/r $header.added" $header
}

rebuild() {
    expect 0 cmake --build built --parallel 2 --target ladder-cc
    expect 0 built/bin/ladder-cc --nvcc none "$tests/layout/recipes.cu" -o program
}

test_slow_the_recipes_work_and_listeners_can_be_left_out() {
    cp -r "$root"/{CMakeLists.txt,LICENSE,common,toolchain} .
    follow_the_recipes
    expect 0 cmake -B built -DLADDER_EXAMPLES=OFF -DLADDER_GPU=OFF -DLADDER_WINDOW=OFF -DLADDER_STRICT=ON
    rebuild
    expect 0 ./program
    prints_only 'stream 1, sum 48'
    says "$(place_of "$tests/layout/recipes.cu" '<<<'): note: partial warp"
    says 'out of bounds'
    LADDER_PROFILE=1 expect 0 ./program clean
    says 'narrow accesses +2 requests'

    rm -r toolchain/emulator/{checks,draw,profile,trace}
    rebuild
    for checks in '' 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        prints_only 'stream 1, sum 48'
        says_nothing
    done
}
