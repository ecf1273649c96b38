# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The instrumented pass follows any valid kernel, or says which line it cannot follow.

# Each statement adds to `sum`. @ stands for a fresh number, and BODY for more statements.
statements=(
    'sum += @;'
    'int a@[4] = {1, 2, 3, @}; decltype(a@) b@; b@[1] = a@[3]; sum += b@[1] + sizeof b@;'
    'int a@[2][3] = {}, *p@ = a@[1], n@ = sizeof a@; p@[2] = n@; sum += a@[1][2];'
    '__shared__ int s@[8], t@[sizeof s@ / 4]; decltype(s@) c@ = {@}; t@[7] = c@[0]; sum += t@[7];'
    'static_assert(std::extent<decltype(table)>::value == 3, ""); sum += table[sum % 3];'
    'for (int i@ = 0; i@ < 2; i@++) { BODY }'
    'for (int i@ : {1, 2}) if (i@ == 1) sum++; else { BODY }'
    'int n@ = 2; while (n@--) { BODY if (sum % 2) continue; sum++; }'
    'int n@ = 0; do { BODY } while (++n@ < 2);'
    'if (int odd@ = sum % 2) { BODY } else sum += odd@ + 1;'
    'switch (sum % 3) { case 0: int a@[2]; a@[1] = @; sum += a@[1]; break; case 1: { BODY } default: sum++; }'
    'switch (sum % 2) { case 0: int a@[2], k@; k@ = a@[0] = 3; sum += k@; case 1: k@ = a@[0] = 4; sum += a@[0]; }'
    'if (sum % 2) goto past@; { BODY } past@: sum++;'
    'int n@ = 0; again@: { BODY } if (++n@ < 2) goto again@;'
    'auto f@ = [&](int x) { int a@[2] = {x, 1}; BODY return a@[0]; }; sum += f@(@);'
    'struct S@ { int v[2]; __device__ int get() const { return v[1]; } } s@ = {{1, @}}; sum += s@.get();'
    'sum += is_even(make_int2(sum % 5, 0));'
)

random_statements() {
    local count=$((1 + RANDOM % 3)) text
    while ((count--)); do
        text=${statements[$1 > 0 ? RANDOM % ${#statements[@]} : 0]}
        text=${text//@/$((++serial))}
        printf '%s\n' "${text%%BODY*}"
        [[ $text != *BODY* ]] || { random_statements $(($1 - 1)) && printf '%s\n' "${text#*BODY}"; }
    done
}

random_program() {
    local serial=0 kernels=$2
    RANDOM=$1
    echo '#include <type_traits>
        __constant__ int table[3] = {4, 5, 6};
        __device__ int is_odd(int2 n);
        __device__ int is_even(int2 n) { return n.x ? is_odd(make_int2(n.x - 1, 0)) : 1; }
        __device__ int is_odd(int2 n) { return n.x ? is_even(make_int2(n.x - 1, 0)) : 0; }'
    for ((k = 0; k < kernels; k++)); do
        echo "template <class T> requires(sizeof(T) == 4) __global__ void k$k(T sum) requires requires { T(); } {"
        random_statements 3
        printf '%s\n' 'printf("%u\n", sum); }'
    done
    echo 'int main() {'
    for ((k = 0; k < kernels; k++)); do echo "k$k<<<1, 1>>>(${k}u);"; done
    echo 'cudaDeviceSynchronize(); }'
}

# The host's pass has no marks, so it is the reference.
test_random_programs_give_the_same_with_marks() {
    for seed in ${LADDER_FUZZ_SEEDS:-1}; do
        random_program "$seed" 60 >random.cu
        expect 0 ladder-cc --nvcc none -O0 -std=c++20 -Wno-unused random.cu -o program
        never 'nvcc will refuse'
        LADDER_SANITIZE=0 ./program >plain
        equal "$(wc -l <plain)" 60
        LADDER_SANITIZE=1 expect 0 ./program
        says_nothing
        diff plain out
    done
}

test_an_overrun_shows_beside_what_is_hard_to_follow() {
    cat >hard.cu <<'END'
__device__ void clear(int *v, int n) { for (int i = 0; i < n; i++) v[i] = 0; }
__device__ int jump(int n) {
    if (n) goto inside;
    while (n < 3) { n++; inside: n++; }
    return n;
}
__global__ void k(int n) {
    switch (jump(0)) {
    case 4:
        int steps[4];
        clear(steps, n);
        break;
    default: break;
    }
}
int main() { k<<<1, 1>>>(5); }
END
    compile cpu,sanitize hard.cu
    expect 0 ./program
    says 'hard.cu:[34]: note: the emulator cannot follow this line'
    says 'hard.cu:1: warning: out of bounds in a local array'
}

# gcc 12 crashes on what the rewriter makes of these two lines.
test_a_compilers_crash_costs_only_its_line() {
    cat >tiles.cu <<'END'
template <int BN, int WN> __global__ void k(int n) {
    const unsigned warp = threadIdx.x / 32;
    const unsigned column = warp % (BN / WN);
    const unsigned row = warp / (BN / WN);
    int sums[2] = {};
    for (int i = 0; i < n; i++) sums[i] = column + row;
    printf("%d\n", sums[0]);
}
int main() { k<4, 2><<<1, 1>>>(3); cudaDeviceSynchronize(); }
END
    compile cpu,sanitize tiles.cu
    expect 0 ./program
    never 'cannot follow'
    says 'tiles.cu:6: warning: out of bounds in an array'
}
