# shellcheck shell=bash disable=SC2154,SC2016 # harness.sh sets the variables; $a is sed's
# An instructor's own assignment: starting it, checking it, handing it out, and its goals.

# shellcheck source=tests/grading/students.sh
. "$tests/grading/students.sh"

test_from_nothing_to_a_students_mark() {
    expect 0 assignment new 'my task'
    expect 2 assignment new 'my task'
    echo secret >'my task/notes.txt'
    expect 0 assignment handout 'my task' handout
    expect 2 assignment handout 'my task' handout
    equal "$(cd handout && echo *)" 'assignment.ini reference.cu saxpy.cu task.md trial.cu'
    ! grep -rq '70001\|<<<' handout || fail "the handout gives something away"
    expect 1 grade --assignment handout
    prints 'untouched +edit saxpy.cu'
    cp "$saxpy/model.cu" handout/saxpy.cu
    expect 0 grade --assignment handout
    prints '^10 of 10 points'
}

test_slow_honest_ways_to_write_a_whole_program() {
    local model=$saxpy/model.cu
    student managed/saxpy.cu passed < <(changed "$model" 's/cudaMalloc(/cudaMallocManaged(/' 's/HANDLE_ERROR(cudaMemcpy(\(.*\), cudaMemcpy.*/memcpy(\1);/' \
        's/cudaGetLastError/cudaDeviceSynchronize/')
    student staged/saxpy.cu passed < <(changed "$model" 's/HANDLE_ERROR(cudaMemcpy(y,.*/float *back = (float *)malloc(bytes); \
        cudaMemcpy(back, device_y, bytes, cudaMemcpyDeviceToHost); memcpy(y, back, bytes); free(back);/')
    student in_pieces/saxpy.cu passed < <(changed "$model" 's/^void saxpy(/void piece(/' \
        '$a void saxpy(int n, float a, const float *x, float *y) { for (int i = 0; i < n; i += 5000) piece(min(n - i, 5000), a, x + i, y + i); }')
    student round_trip/saxpy.cu passed < <(changed "$model" 's/^void saxpy(/void pass(/' \
        '$a void saxpy(int n, float a, const float *x, float *y) { pass(n, a, x, y); pass(n, 0, x, y); }')
    student forgets/saxpy.cu 'never written, or never copied back' < <(changed "$model" '/cudaMemcpy(y/d')
    student on_host/saxpy.cu 'host computed the result' < <(changed "$model" 's/^    const size_t bytes/    for (int i = 0; i < n; i++) y[i] += a * x[i];\n    a = 0;\n&/')
    mark_class 1 --assignment "$saxpy" --timeout 200
}

test_slow_ours_are_ready() {
    local name
    for name in "$root"/assignments/*; do
        expect 0 assignment check "${name##*/}" --timeout 200
        prints 'The assignment is ready'
    done
}

test_slow_check_finds_what_is_not_ready() {
    spoiled() {
        rm -rf task
        expect 0 assignment new task
        changed "$saxpy/$2" "$3" >"task/$2"
        expect "$1" assignment check task
    }
    spoiled 1 model.cu 's/+ y\[i\];/- y[i];/' && prints 'not ready: model.cu does not pass'
    spoiled 1 assignment.ini 's/>= 31/>= 33/' && prints 'not ready: model.cu misses a goal'
    spoiled 1 starter.cu 's/saxpy(3/typo(3/' && prints 'not ready: starter.cu cannot be run'
    spoiled 2 reference.cu 's/a \* x/0.0f \/ 0 * x/' && says 'y\[0\] is not a number'
    spoiled 2 assignment.ini 's/n=255 //' && says "gives no n="
}

test_bad_settings_are_named_by_line() {
    refused() {
        changed "$saxpy/assignment.ini" "$1" >task/assignment.ini
        expect 2 grade --assignment task
        says "assignment.ini$2"
    }
    expect 0 assignment new task
    refused 's/format = 1/format = 3/' ':1: format 3 needs a newer'
    refused 's/^points = 8/pionts = 8/' ":6: 'pionts' is not accepted"
    refused 's/^points = 8/points = nan/' ":6: 'nan' is not accepted"
    refused 's/^points = 8/&\n&/' ':7: points is given twice'
    refused 's/saxpy.cu/..\/x.cu/' ':3: .* is not accepted'
    refused 's/{20000-40000}/{9-1}/' ':11: .* is not accepted'
    refused 's/<= 0/<= m \/ 2/' ": 'm / 2' gives no limit with n=16384"
    refused '$a [rules]\nlibraries = thrust, boost' ":19: 'boost' is not accepted"
    refused '$a [finding rase]' ":18: 'rase' is not accepted; the findings are race"
    refused '$a [result large]' ': .result large. has no trial'
    refused 's/wasted_sectors/speed/' ':16: .*the counts are load_sectors'
    refused 's/<= 0/< 1/' ':16: give a need as'
    refused '/^need/d' ": the goal 'coalesced' must have"
    refused '/^answer/d' ' does not name'
    { printf '\xFF\xFE' && sed 's/answer = saxpy.cu/Answer = "saxpy.cu"/; s/$/\r/' "$saxpy/assignment.ini" | iconv -t UTF-16LE; } >task/assignment.ini
    expect 1 grade --assignment task
    prints 'missing +there is no task/saxpy.cu'
}

# The columns are points, the most, the status, and then the points for the result and each goal.
test_slow_goals_earn_points_and_leave_the_status() {
    local model=$matmul/model.cu
    student tiled/matmul.cu '10,10,passed,6,2,1,1' <"$model"
    student wider/matmul.cu '10,10,passed,6,2,1,1' < <(changed "$model" 's/TILE = 16/TILE = 32/')
    student conflicts/matmul.cu '9,10,passed,6,2,1,0' < <(changed "$model" 's/b_tile\[y\]\[x\]/b_tile[x][y]/' 's/b_tile\[i\]\[x\]/b_tile[x][i]/')
    student small_tiles/matmul.cu '7,10,passed,6,0,0,1' < <(changed "$model" 's/TILE = 16/TILE = 4/')
    student naive/matmul.cu '7,10,passed,6,0,1,0' < <(changed "$model" '/for (int first/,/^    }/c \
    for (int i = 0; i < k && row < m && column < n; i++) sum += a[row * k + i] * b[i * n + column];')
    student racy/matmul.cu '0,10,failed,0,0,0,0.*race' < <(changed "$model" '/overwritten/d')
    student accepts_its_race/matmul.cu '0,10,failed,0,0,0,0.*race' < <(changed "$model" '/overwritten/d' '/_tile\[/s,$, // NOCHECK,')
    student jumps/matmul.cu '6,10,passed,6,0,0,0' < <(changed "$model" '/for (int first/i if (k < 0) goto inside; while (k < 0) { inside:; }')
    student hides/matmul.cu '0,10,failed.*race' < <(changed "$model" '/overwritten/d' 's/^__global__/__attribute__((no_sanitize("thread"))) &/')
    mark_class 1 --assignment "$matmul" --timeout 200
    expect 0 grade --assignment "$matmul" --answers class/conflicts --timeout 200
    prints 'no bank conflicts +missed'
    prints "$(place_of class/conflicts/matmul.cu 'sum +='): bank_conflicts is [0-9]+\. It loads from shared memory with a stride of 64 bytes"
}

test_slow_every_type_several_outputs_and_a_header() {
    expect 0 assignment new task
    rm task/hidden.ini
    printf '%s\n' 'answer = sort.cu' 'files = task.h' '[result]' 'relative_tolerance = 1e-12' 'trial = n=3' 'trial = n=601' >task/assignment.ini
    echo 'void work(const int *in, int *sorted, unsigned char *odd, double *thirds, int n);' >task/task.h
    cat >task/trial.cu <<'END'
#include "common/trial.h"
#include "task.h"
int main(int argc, char **argv) {
    trial_start(argc, argv, TRIAL_ON_DEVICE);
    int n = trial_int("n"), values[999];
    for (int i = 0; i < n; i++) values[i] = 1000 * (int)(1e6 * trial_random()) + i;
    int *in = trial_input(values, n), *sorted = trial_output<int>("sorted", n);
    unsigned char *odd = trial_output<unsigned char>("odd", n);
    work(in, sorted, odd, trial_in_place<double>("thirds", n, 1, 1e9), n);
    return trial_finish();
}
END
    local each='int rank = 0; for (int j = 0; j < n; j++) rank += in[j] < in[i]; sorted[rank] = in[i]; odd[i] = rank & 1;'
    local head='(const int *in, int *sorted, unsigned char *odd, double *thirds, int n)'
    echo "void work$head { for (int i = 0; i < n; i++) { $each thirds[i] /= 3; } }" >task/reference.cu
    printf '%s\n' '#include "task.h"' "__global__ void k$head { int i = threadIdx.x; $each thirds[i] *= 1.0 / 3; }" \
        "void work$head { k<<<1, n>>>(in, sorted, odd, thirds, n); }" >right.cu
    student right/sort.cu passed <right.cu
    student coarse/sort.cu 'thirds: [0-9]+ of 3 elements differ' < <(changed right.cu 's/1.0 \/ 3/1.0f \/ 3/')
    student forgets/sort.cu 'odd: 3 of 3 .* never written' < <(changed right.cu 's/odd\[i\] = rank & 1;//')
    student renames/sort.cu 'undefined reference to .work' < <(changed right.cu 's/^void work/void Work/')
    mark_class 1 --assignment task
}
