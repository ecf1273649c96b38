# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The folders depend on each other only as docs/architecture.md draws them.

# The folders of the project that the files in a folder include, other than itself.
needed_by() {
    local file header path
    for file in "$root/$1"/*.[ch] "$root/$1"/*/*.[ch]; do
        [[ -f $file ]] || continue
        while read -r header; do
            for path in "${file%/*}/$header" "$root/$header"; do
                [[ ! -f $path ]] || realpath --relative-to="$root" "$path" | cut -d/ -f1,2
            done
        done < <(sed -n 's/^#include "\(.*\)".*/\1/p' "$file")
    done | sort -u | { grep -vx "$1" || true; } | xargs
}

test_dependencies_run_one_way() {
    equal "$(needed_by common/base)" ''
    equal "$(needed_by common/book)" 'common/base common/display'
    equal "$(needed_by common/display)" 'common/base'
    equal "$(needed_by common/demo)" 'common/base common/book common/display'
    equal "$(needed_by common/trial)" 'common/base common/book common/demo'
    equal "$(needed_by toolchain/grader)" 'common/base common/demo common/display toolchain/cc'
    equal "$(needed_by toolchain/emulator)" ''
    equal "$(needed_by toolchain/cc)" 'common/base'
    equal "$(needed_by toolchain/launcher)" 'common/base common/book'
}

each_example_is_unknown_to_the_libraries() {
    expect 1 grep -rnw "$1" "$root/common" "$root/toolchain"
}
