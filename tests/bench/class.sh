# shellcheck shell=bash disable=SC2154,SC2034 # run.sh sets and reads the variables
# Marks a made-up class on one assignment. Of every 40 students, one hangs, one floods, one crashes,
# one does not compile, four race and four are wrong. No two answers are the same file.

students=200
assignment=$root/assignments/tiled_matmul
rm -rf "$work/class"
right=0
for ((student = 0; student < students; student++)); do
    case $((student % 40)) in
    0) change='s/first += TILE/first += 0/' ;;
    1) change='s/^    const dim3 grid/    for (;;) printf("%999d", m);\n&/' ;;
    2) change='s/^    const dim3 grid/    abort();\n&/' ;;
    3) change='s/float sum/flaot sum/' ;;
    [4-7]) change='/overwritten/d' ;;
    8 | 9 | 1[01]) change='s/(n + TILE - 1)/max(n, TILE)/' ;;
    *) change="s/TILE = 16/TILE = $((8 << student % 3))/" right=$((right + 1)) ;;
    esac
    mkdir -p "$work/class/student-$student"
    sed -e "$change" -e "\$a // $student" "$assignment/model.cu" >"$work/class/student-$student/matmul.cu"
done

started=$SECONDS
report=$(run grade --class "$work/class" --assignment "$assignment" --json \
    --csv "$work/marks.csv" --junit "$work/marks.xml" --gradescope "$work/marks.json") || true
target "seconds to mark $students students, on $(nproc) cores" $((SECONDS - started)) '<' 600
passed=$(json_value passed <<<"$report")
[[ $passed == "$right" ]] || all_right=false
table+=("$passed passed, and $right should. Isolated: $(json_value isolated <<<"$report"). With nvcc: $(json_value nvcc <<<"$report").")
