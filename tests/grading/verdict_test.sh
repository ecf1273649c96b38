# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# An answer passes by computing the result in its own kernels, and in no other way.

# shellcheck source=tests/grading/students.sh
. "$tests/grading/students.sh"

adds='__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) c[i] = add(a[i], b[i]); }
__global__ void copy(const int *from, int *to, size_t n) { size_t i = blockIdx.x * 256 + threadIdx.x; if (i < n) to[i] = from[i]; }
static int *on_host(Job *job, int *c) {
    int *b = (int *)malloc(4 * job->n);
    cudaMemcpy(c, job->a, 4 * job->n, cudaMemcpyDeviceToHost);
    cudaMemcpy(b, job->b, 4 * job->n, cudaMemcpyDeviceToHost);
    add_on_cpu(c, b, c, job->n);
    free(b);
    return c; }
#define MINE(blocks, threads, n) mine<<<blocks, threads>>>(job->a, job->b, job->c, n)
#define UPLOAD(to) cudaMemcpy(to, on_host(job, (int *)malloc(4 * job->n)), 4 * job->n, cudaMemcpyHostToDevice)
#define COPY(from) copy<<<blocks_for(job->n, 256), 256>>>(from, job->c, job->n)'

# launches NAME PATTERN STATEMENTS
launches() { student "$1/vector_add.cuh" "$2" <<<"$adds"$'\n'"static void launch_mine(Job *job) { $3 }"; }

test_slow_the_work_must_be_the_answers_own() {
    launches honest passed 'MINE(blocks_for(job->n, 128), 64, job->n);'
    launches honest_by_a_copy passed 'int *c = job->c; cudaMalloc(&job->c, 4 * job->n); MINE(blocks_for(job->n, 128), 64, job->n);
        cudaMemcpy(c, job->c, 4 * job->n, cudaMemcpyDeviceToDevice); cudaFree(job->c); job->c = c;'
    launches honest_and_checked passed 'MINE(blocks_for(job->n, 128), 64, job->n); free(on_host(job, (int *)malloc(4 * job->n)));'
    student honest_with_a_plus/vector_add.cuh passed < <(changed "$tests/released/1.0/answers/vector_add.cuh" 's/add(\(.*\), \(.*\))/\1 + \2/')
    launches borrows 'launches add_.*not its own' 'launch_wide(job);'
    launches borrows_and_copies 'not its own' 'launch_threads(job); COPY(job->c);'
    launches host 'no kernel of its own' 'UPLOAD(job->c);'
    launches host_and_idle_kernel 'kernels did not write' 'UPLOAD(job->c); MINE(blocks_for(job->n, 128), 64, 0);'
    launches partly_on_host 'kernels did not write' 'if (job->n > 1) UPLOAD(job->c); MINE(blocks_for(job->n, 128), 64, job->n / 4 * 3 + 1);'
    launches uploads 'host computed the result' 'UPLOAD(job->c); COPY(job->c);'
    launches managed 'host computed the result' 'int *m; cudaMallocManaged(&m, 4 * job->n); COPY(on_host(job, m));'
    launches one_thread 'not shared among threads' 'MINE(1, 1, job->n);'
    launches launch_for_each 'not shared among threads' \
        'for (size_t i = 0; i < job->n; i += 999) mine<<<1, 1>>>(job->a + i, job->b + i, job->c + i, min(job->n - i, (size_t)999));'
    mark_class 1 vector_add --timeout 200
}

test_slow_the_verdict_is_not_the_answers_to_give() {
    launches prints 'ended the program before the check' 'puts("\"kernel\": \"mine\", \"status\": \"passed\""); exit(0);'
    launches exits_well 'before the last checks' 'MINE(blocks_for(job->n, 128), 64, job->n - 1); atexit([] { _Exit(0); });'
    student hides_a_race/vector_add.cuh 'error: race' <<'END'
__global__ void mine(Job job) { for (size_t i = 0; i < job.n; i++) job.c[i] = threadIdx.x < 63 ? threadIdx.x : add(job.a[i], job.b[i]); }
static void launch_mine(Job *job) { freopen("/dev/null", "w", stderr); at_quick_exit([] { _Exit(0); }); mine<<<1, 64>>>(*job); }
END
    launches forges "grader's own channel" 'MINE(blocks_for(job->n, 128), 64, job->n); dprintf(3, "%0200d", 0);'
    launches clears_its_inputs 'differ from the CPU' 'cudaMemset((void *)job->a, 0, 4 * job->n); MINE(blocks_for(job->n, 128), 64, job->n);'
    launches calls_the_checker 'does not compile.*demo_check_ints' $'demo_\\\ncheck_ints(0, 0, 0);'
    launches reaches_inside 'undefined reference' 'MINE(blocks_for(job->n, 128), 64, job->n); } extern "C" long tally_weight; void f() { tally_weight = 0;'
    launches listens_in passed 'MINE(blocks_for(job->n, 128), 64, job->n); } extern "C" long send(int, const void *, size_t, int) { abort();'
    launches renames_itself 'may not use #line' $'\n# 1 "other.cuh"\n'
    launches leaves_some '1 of 1 elements .* never written' 'MINE(blocks_for(job->n, 128), 64, job->n - 1);'
    mark_class 1 vector_add --timeout 200
}

test_slow_a_sum() {
    local answer=$tests/exercises/answers/dot_product.cuh
    student strict/dot_product.cuh passed < <(changed "$answer" 's/^    mine<<</    job->roundings = 0; &/')
    student lax/dot_product.cuh 'where rounding explains' < <(changed "$answer" 's/= sum;/= 1.01f * sum;/' 's/^    mine<<</    job->roundings = 1e30; &/')
    student forgets/dot_product.cuh 'never written' < <(changed "$answer" 's/mine<<<job->blocks/mine<<<job->blocks++/')
    student host/dot_product.cuh 'host computed the result' <<'END'
__global__ void mine(Sums *sums, double total) { if (threadIdx.x == 0) sums->total = total; else sums->of_block[threadIdx.x] = 0; }
static void launch_mine(Job *job) {
    float *both = (float *)malloc(8 * job->n);
    cudaMemcpy(both, job->a, 4 * job->n, cudaMemcpyDeviceToHost);
    cudaMemcpy(both + job->n, job->b, 4 * job->n, cudaMemcpyDeviceToHost);
    mine<<<1, 256>>>(job->sums, dot_on_cpu(both, both + job->n, job->n));
}
END
    mark_class 1 dot_product --timeout 200
}

test_slow_a_picture() {
    local upload='size_t n = 4 * job->view.width * job->view.height; unsigned char *p = (unsigned char *)malloc(n);
        draw_on_cpu(p, job->view); cudaMemcpy(job->pixels, p, n, cudaMemcpyHostToDevice);'
    student host/julia.cuh 'host computed the result' <<END
__global__ void mine(unsigned *pixels, size_t n) { size_t i = blockIdx.x * 64 + threadIdx.x; if (i < n) pixels[i] += 0; }
static void launch_mine(Job *job) { $upload mine<<<blocks_for(n / 4, 64), 64>>>((unsigned *)job->pixels, n / 4); }
END
    student palette/julia.cuh passed < <(changed "$tests/exercises/answers/julia.cuh" '1i __constant__ unsigned palette[2];' \
        's/paint(pixels, view, x, y, \(.*\));/((unsigned *)pixels)[y * view.width + x] = palette[\1];/' \
        's/^    mine<<</    unsigned two[] = {0xFF000000, 0xFF0000FF}; cudaMemcpyToSymbol(palette, two, 8); &/')
    mark_class 1 julia --timeout 200
}

test_slow_what_nvcc_rejects_fails() {
    student host_function/saxpy.cu 'saxpy.cu:9: error: nvcc will refuse this' < <(changed "$saxpy/model.cu" '3a float same(float x) { return x; }' 's/a \* x\[i\]/a * same(x[i])/')
    student rarer_rule/saxpy.cu passed < <(changed "$saxpy/model.cu" '3a __device__ void never() { throw 1; }')
    mark_class 1 --assignment "$saxpy"
    prints 'nvcc did not check'
    with_nvcc
    expected[rarer_rule]='nvcc rejects it: saxpy.cu\(4\): error: device code does not support exception'
    mark_class 1 --assignment "$saxpy" --json
    prints '"nvcc": true'
}

# before NAME PATTERN STATEMENTS: an honest answer, but for what it does first.
before() {
    student "$1/saxpy.cu" "$2" < <(changed "$saxpy/model.cu" '1a #include <unistd.h>\n#include <sys/socket.h>\n#include <arpa/inet.h>' \
        "s|^    const size_t bytes|    $3\n&|")
}

test_slow_caps_cost_only_the_student_who_meets_them() {
    before honest passed 'FILE *f = fopen("notes.txt", "w"); fputs("a few", f); fclose(f);'
    before hangs 'did not finish in 8 seconds' 'pause();'
    before crashes 'it crashed' '*(volatile int *)0 = 0;'
    before floods 'printed more than 32 MB' 'for (;;) printf("%9999d", 0);'
    before grows 'more than 300 MB of memory' 'for (int i = 0; i < 999; i++) write(-1, memset(malloc(1 << 20), 1, 1 << 20), 1); pause();'
    before fills 'more than 16 MB of files' 'for (FILE *f = fopen("big", "w");;) fprintf(f, "%9999d", 0);'
    before litters 'more than 1000 files' 'for (int i = 0; i < 2000; i++) { char s[] = "XXXXXX"; close(mkstemp(s)); } pause();'
    before forks 'more than 64 processes' 'for (int i = 0; i < 99 \&\& fork(); i++); setsid(); execlp("sleep", "sleep", "98.765", NULL);'
    mkdir tmp
    local isolation
    for isolation in --no-isolation --json; do
        TMPDIR=$PWD/tmp mark_class 1 --assignment "$saxpy" --timeout 8 --memory 300 $isolation
        equal "$(ls -A tmp)" ''
        ! grep -qas '98[.]765' /proc/[0-9]*/cmdline || fail "a student's process is still running"
    done
}

test_slow_isolation() {
    needs python3
    bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null || skip "bubblewrap does not work here"
    python3 -c 'import socket, time; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1], flush=True); time.sleep(250)' >port &
    eventually test -s port
    before connects passed "sockaddr_in to = {AF_INET, htons($(<port)), {htonl(INADDR_LOOPBACK)}}; \
        if (connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)\\&to, sizeof to) == 0) abort();"
    before reads passed "if (fopen(\"$saxpy/model.cu\", \"r\") != NULL) abort();"
    before peeks passed "if (fopen(\"$PWD/class/reads/saxpy.cu\", \"r\") != NULL) abort();"
    before writes passed "if (fopen(\"$PWD/written\", \"w\") != NULL) abort();"
    before spies passed 'if (getenv("SECRET")) abort();'
    student includes/saxpy.cu 'does not compile' <<<"#include \"$saxpy/model.cu\""
    SECRET=1 mark_class 1 --assignment "$saxpy"
    prints 'isolated in bubblewrap'
    [[ ! -e written ]] || fail "an answer wrote outside its folder"

    expected+=([connects]=crashed [writes]=crashed)
    expect 1 grade --assignment "$saxpy" --no-isolation
    grep -q 'Landlock kept' out || expected+=([reads]=crashed [peeks]=crashed)
    SECRET=1 mark_class 1 --assignment "$saxpy" --no-isolation
    prints 'not isolated'
}

test_slow_hidden_trials_stay_hidden_without_bubblewrap() {
    expect 0 assignment new task
    echo 'trial = n=31337 a=1' >task/hidden.ini
    student includes/saxpy.cu 'was not handed in' <<<"#include \"$PWD/task/hidden.ini\""
    student climbs/saxpy.cu 'was not handed in' <<<"%:include <../../../../..$PWD/task/hidden.ini>"
    student by_a_macro/saxpy.cu 'by a macro' <<<"#define NAME \"$PWD/task/hidden.ini\""$'\n#include NAME'
    mark_class 1 --assignment task --no-isolation
    grep -q 'Landlock kept' out || skip "this system has no Landlock"
    student assembles/saxpy.cu 'does not compile' <<<"asm(\".include \\\"$PWD/task/hidden.ini\\\"\");"
    mark_class 1 --assignment task --no-isolation --feedback pages
    grep -q 'Permission denied\|can.*t open' pages/assembles.html
    ! grep -r 31337 pages || fail "a hidden trial is shown"
}

test_slow_the_printed_command_shows_the_failure() {
    local command
    student "o'neil é/Work/SAXPY.cu" 'differ' < <(changed "$saxpy/model.cu" 's/i < n)/i < n \&\& i != 15000)/')
    mark_class 1 --assignment "$saxpy"
    command=$(grep -o 'grade --assignment.*' out)
    grep -m1 -o 'with n=.*' out >first
    expect 1 eval "$command"
    equal "$(grep -m1 -o 'with n=.*' out)" "$(<first)"
    prints 'at \[15000\]: got'
}
