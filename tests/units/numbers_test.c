#include "common/demo/numbers.h"
#include "unit.h"

TEST(whole_numbers) {
    const struct {
        const char *text;
        uint64_t value;
    } cases[] = {{"0", 0},
                 {"1_000_000", 1000000},
                 {"2^33", 8589934592},
                 {"1e6", 1000000},
                 {"2.5E+3", 2500},
                 {"64K", 65536},
                 {"1.5m", 1572864},
                 {"2G", 2147483648},
                 {"1^99999999999", 1},
                 {"18446744073709551615", UINT64_MAX}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t value = 7;
        assert_true(parse_whole(cases[i].text, &value));
        assert_int_equal(value, cases[i].value);
    }
}

TEST(junk_and_overflow) {
    const char *cases[] = {"",
                           " 1",
                           "1 ",
                           "-1",
                           "1.",
                           "1.5",
                           "_1",
                           "1_",
                           "1__0",
                           "1e",
                           "1e-1",
                           "2^",
                           "2^64",
                           "1KB",
                           "1e99999999999",
                           "18446744073709551616",
                           "1,000"};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t value;
        if (parse_whole(cases[i], &value)) fail_msg("'%s' was accepted", cases[i]);
    }
}

TEST(reals_and_sides) {
    float pair[2];
    uint64_t sides[2];
    assert_true(parse_pair("-0.8,1e-3", pair) && pair[0] == -0.8f && pair[1] == 1e-3f);
    assert_false(parse_pair("1,", pair) || parse_pair("1,2,3", pair) || parse_real("inf", pair) ||
                 parse_real("1e39", pair));
    assert_true(parse_sides("1Kx2^3", sides, 2) == 2 && sides[0] == 1024 && sides[1] == 8);
    assert_false(parse_sides("1x2x3", sides, 2) || parse_sides("1x", sides, 2));
}

TEST(words) {
    assert_string_equal(words_for_count(1234567).text, "1,234,567");
    assert_string_equal(words_for_bytes(3 << 29).text, "1.5 GiB");
    assert_string_equal(words_for_time(12345).text, "12.3 ms");
}

RUN_TESTS(cmocka_unit_test(whole_numbers), cmocka_unit_test(junk_and_overflow),
          cmocka_unit_test(reals_and_sides), cmocka_unit_test(words))
