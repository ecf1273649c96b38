# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Marking a class: finding the answers, the reports, and an interruption.

# shellcheck source=tests/grading/students.sh
. "$tests/grading/students.sh"

test_slow_answers_as_students_save_them() {
    local model=$saxpy/model.cu
    student upper/SAXPY.CU passed < <(echo '#if 0' && cat "$saxpy/starter.cu" && echo '#endif' && cat "$model")
    student nested/hw1/hw1/saxpy.cu passed < <(sed 's/$/\r/' "$model")
    student nested/__MACOSX/hw1/saxpy.cu passed <<<'junk'
    student notepad/saxpy.cu.txt passed < <(printf '\xFF\xFE' && iconv -t UTF-16LE "$model")
    student 'again/saxpy (1).cu' passed <"$model"
    student again/saxpy.cu passed <"$saxpy/starter.cu"
    student again/trial.cu passed <"$saxpy/trial.cu"
    student own_name/homework.cu passed <"$model"
    student twice/a/saxpy.cu passed <"$model"
    student twice/b/saxpy.cu passed < <(sed 's/$/\r/' "$model")
    student twice/handout/saxpy.cu passed <"$saxpy/starter.cu"
    student two/old/saxpy.cu ambiguous <"$model"
    student two/new/saxpy.cu 'ambiguous.*two/new/saxpy.cu and class/two/old' < <(changed "$model" s/256/128/)
    student zipped/work.zip 'missing.*class/zipped/work.zip: it is empty' </dev/null
    student binary/saxpy.cu 'failed.*cannot be read' </bin/true
    student idle/saxpy.cu untouched <"$saxpy/starter.cu"
    mkdir class/linked class/empty class/.git
    ln -s "$model" class/linked/saxpy.cu
    cp "$model" class/loose.cu
    expected+=([linked]='missing.*is a link' [empty]=missing [loose.cu]=passed)
    mark_class 1 --assignment "$saxpy"
    prints '^Missing: empty, linked, zipped$'
    prints '^Ambiguous: two$'
    says 'marked 7 of 7'
}

test_slow_lessons_for_a_class() {
    student ann/course/Dist_Array/Exercise.cuh '1,2,passed,1,"",untouched,0' <"$tests/exercises/answers/dist_array.cuh"
    student ann/course/ripple/exercise.cuh "${expected[ann]}" <<<$'void mine() {\n// Your kernel here.\n}\nvoid f() {\n// Your launch here.\n}'
    student bo/exercise.cuh '0,2,missing,0,.*,missing,0' <"$tests/exercises/answers/dist_array.cuh"
    mark_class 1 dist_array ripple
    equal "$(head -n 1 marks.csv | cut -d, -f4-7)" '"dist_array status","dist_array result","dist_array reason","ripple status"'
}

test_reports_keep_names_and_output_as_text() {
    needs python3
    mkdir -p class/'=1+1' class/$'a,"b"\n<c>&\e[31m\xff' each
    student 'zoë/saxpy.cu' '' < <(changed "$saxpy/model.cu" 's/^    const size_t bytes/    fputs("<\/failure>]]>\\x1b\\xc0\\"", stderr); exit(1);\n&/')
    student shy/saxpy.cu '' < <(changed "$saxpy/model.cu" 's/^    const size_t bytes/    if (n > 70000) { fputs("leak", stderr); return; }\n&/')
    expect 1 grade --class class --assignment "$saxpy" --csv marks.csv --junit marks.xml --gradescope 'each/{student}.json' --json
    python3 "$tests/grading/read_reports.py"
    rm -r class/zoë class/shy
    expect 1 grade --class class --assignment "$saxpy"
    never $'\e|\xff'
}

test_bad_usage_is_refused_before_any_marking() {
    mkdir -p class/ann none
    echo earlier >marks.csv
    refused() { expect 2 grade "${@:2}" && says "$1"; }
    refused 'cannot write no/marks.xml' --class class --csv marks.csv --junit no/marks.xml
    equal "$(<marks.csv)" earlier
    refused 'has no students' --class none
    refused 'is not a folder' --class nowhere
    refused 'only one of them' --class class --answers none
    refused 'not both' --assignment "$saxpy" julia
    refused 'cannot both go' --csv x --junit x
    refused 'needs a value' --csv
    refused 'give a whole number' --seed -1
    refused 'is not accepted.* julia' jula
}

test_slow_an_interruption_loses_no_finished_mark() {
    local signal marker status seed
    student a/saxpy.cu passed <"$saxpy/model.cu"
    for signal in TERM KILL; do
        student z/saxpy.cu unmarked < <(changed "$saxpy/model.cu" '1a #include <unistd.h>' 's/^    const size_t bytes/    pause();\n&/')
        rm -f marks.csv
        TMPDIR=$PWD ladder --checkout grade --class class --assignment "$saxpy" --csv marks.csv --timeout 200 >/dev/null 2>&1 &
        marker=$! status=0
        eventually grep -qs passed marks.csv
        expect 2 grade --class class --assignment "$saxpy"
        says 'is being marked already'
        kill -$signal $marker
        wait $marker || status=$?
        equal $status $((128 + $(kill -l $signal)))
        has_row a passed
        has_row z unmarked
        eventually eval "! grep -qas '$PWD/[l]adder' /proc/[0-9]*/cmdline"

        student z/saxpy.cu passed <"$saxpy/model.cu"
        mark_class 0 --assignment "$saxpy" --timeout 200
        says 'unfinished marking, which has 1 mark'
        says 'marked 1 of 1'
        [[ $(head -n 1 out) != "${seed:-}" ]] || fail "a finished marking's seed was used again"
        seed=$(head -n 1 out)
    done
}
