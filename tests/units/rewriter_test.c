// The rewriter and the normaliser, on chosen and on random input. A hang meets the test's time
// limit.
#include <stdlib.h>
#include <string.h>

#include "toolchain/cc/rewriter/rewrite.h"
#include "toolchain/support/normalise.h"
#include "unit.h"

static Rewriting in_pass(Pass pass) {
    return (Rewriting){.pass = pass,
                       .unit = "0",
                       .folder = ".",
                       .marks_flow = pass == INSTRUMENTED_PASS,
                       .is_for_clang = pass == INSTRUMENTED_PASS};
}

static size_t lines_in(const char *text) {
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(launches) {
    const char *cases[][2] = {
        {"k<<<1,2>>>(x);", "(::emu::Launch(1,2), k(x));"},
        {"if(a)n::k<T<2>><<<n>>1,2>>>();", "if(a)(::emu::Launch(n>>1,2), n::k<T<2>>());"},
        {"k<1 << 5><<<1,2>>>();", "  (::emu::Launch(1,2), k<1 << 5>());"},
        {"k<64 >> 1><<<1,2>>>();", "  (::emu::Launch(1,2), k<64 >> 1>());"},
        {"else(*p)<<<1,2>>>();", "else(::emu::Launch(1,2), (*p)());"},
        {"s->t[i].k<<<1,2>>>();", "(::emu::Launch(1,2), s->t[i].k());"},
        {"operator<<<T>(a);\"<<<\";R\"x(\"<<<)x\";", "operator<<<T>(a);\"<<<\";R\"x(\"<<<)x\";"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(rewrite(cases[i][0], in_pass(HOST_PASS)).text.bytes, cases[i][1]);
    assert_non_null(strstr(rewrite("# 7 \"a.cu\"\n\nk<<<1,2>>(x);", in_pass(HOST_PASS)).error,
                           "a.cu:8: error: a launch has"));
}

static const char *const pieces[] = {
    "<<<",
    ">>>",
    "<",
    ">",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ";",
    ",",
    "::",
    "=",
    "*",
    "->",
    ".",
    "\n",
    " ",
    "k",
    "1",
    "\"",
    "'",
    "\\",
    "/*",
    "*/",
    "//",
    "R\"(",
    ")\"",
    "\n# 3 \"f\"\n",
    "#",
    ":",
    "__global__ ",
    "__device__ ",
    "__shared__ ",
    "__constant__ ",
    "extern ",
    "static ",
    "alignas",
    "(float4*)",
    "const int2*",
    "return",
    "if(a)",
    "else ",
    "for(;;)",
    "do ",
    "while",
    "case ",
    "int a[2];",
    "volatile ",
    "namespace ",
    "template",
    "cudaFree(a)",
    "atomicAdd(a)",
    "__device__ void f(){",
    "a[0]=1;",

    "__launch_bounds__",
    "k<<<1,1>>>()",
    "__global__ void k(){",
    "\r",
    "\xC2\xA0",
    "\xFF\xFE",
    "\xE2\x80",
};

TEST(random_input_keeps_its_lines) {
    srand(1);
    int rewritten_count = 0;
    for (int round = 0; round < 40000; round++) {
        Text input = {0};
        text_add_string(&input, "");
        for (int count = 1 + rand() % 24; count > 0; count--)
            text_add_string(&input, pieces[rand() % COUNT_OF(pieces)]);
        const Normalised normalised = normalise("f", input);
        assert_true(normalised.refusal || normalised.text.bytes);
        const Rewritten rewritten = rewrite(input.bytes, in_pass((Pass)(round % 3)));
        const bool has_long_token = strstr(input.bytes, "R\"") || strstr(input.bytes, "\\\n");
        if (!rewritten.error && !has_long_token &&
            lines_in(rewritten.text.bytes) != lines_in(input.bytes))
            fail_msg("the lines of this changed: %s", input.bytes);
        rewritten_count += !rewritten.error;
        scratch_release();
    }
    assert_in_range(rewritten_count, 10000, 39000);
}

// Scanning any of these again for each repeat would take hours.
TEST(repetitive_input_takes_linear_time) {
    const char *repeats[] = {"(",
                             "<",
                             "a>",
                             "__global__ ",
                             "__device__ a ",
                             "__device__ f(){",
                             "__shared__ int a;",
                             "__device__ (",
                             "k<<<1,1>>>(",
                             "k<<<1,1>>>();",
                             "a::",
                             "R\"x(",
                             "/*",
                             ")__device__ ",
                             "__device__ a<",
                             "__device__ a{",
                             "__global__ void k(){",
                             "__device__ a=(",
                             "__device__ int a,",
                             "(k<<<",
                             "if(a)",
                             "__device__ f(){if(a){",
                             "cudaFree(a),",
                             "extern __device__ int a;",
                             "namespace a{"};
    for (size_t i = 0; i < COUNT_OF(repeats); i++) {
        for (int closed = 0; closed < 2; closed++) {
            Text input = {0};
            size_t count = 0;
            for (; input.length < 1 << 18; count++)
                text_add_string(&input, repeats[i]);
            while (closed && count--)
                text_add_string(&input, ends_with(repeats[i], "{") ? "}" : ")");
            text_add_string(&input, "k<<<1,1>>>();");
            const Rewritten rewritten =
                rewrite(normalise("f", input).text.bytes, in_pass(INSTRUMENTED_PASS));
            assert_true(rewritten.error || rewritten.text.length < 30 * input.length);
            scratch_release();
        }
    }
}

RUN_TESTS(cmocka_unit_test(launches), cmocka_unit_test(random_input_keeps_its_lines),
          cmocka_unit_test(repetitive_input_takes_linear_time))
