#include <limits.h>
#include <math.h>
#include <string.h>

#include "common/demo/compare.h"
#include "unit.h"

TEST(nan_is_wrong_even_when_expected) {
    const float values[] = {1, NAN, INFINITY};
    const Comparison found = compare(ELEMENT_FLOAT, values, values, 3, (Tolerance){1e30, 1});
    assert_int_equal(found.wrong, 1);
    assert_int_equal(found.first_wrong[0], 1);
}

TEST(the_last_element_is_compared) {
    static int result[2049], expected[2049];
    result[2048] = INT_MIN;
    expected[2048] = INT_MAX;
    const Comparison found = compare(ELEMENT_INT, result, expected, 2049, (Tolerance){0, 0});
    assert_int_equal(found.first_wrong[0], 2048);
    assert_true(found.max_error == UINT_MAX);
}

TEST(floats_within_their_tolerance_still_give_the_largest_error) {
    static float result[3000], expected[3000];
    result[5] = -0.25f;
    result[6] = expected[6] = INFINITY;
    result[2999] = 0.125f;
    Comparison found = compare(ELEMENT_FLOAT, result, expected, 3000, (Tolerance){0.25, 0});
    assert_int_equal(found.wrong, 0);
    assert_true(found.max_error == 0.25);

    result[1500] = NAN;
    result[2999] = 0.26f;
    found = compare(ELEMENT_FLOAT, result, expected, 3000, (Tolerance){0.25, 0});
    assert_int_equal(found.wrong, 2);
    assert_int_equal(found.first_wrong[0], 1500);
    assert_int_equal(found.first_wrong[1], 2999);
}

TEST(a_pixel_may_be_off_by_its_tolerance_but_never_in_alpha) {
    const unsigned char expected[] = {9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255};
    const unsigned char result[] = {8, 10, 9, 255, 9, 9, 11, 255, 9, 9, 9, 254};
    const Comparison found = compare(ELEMENT_PIXEL, result, expected, 3, (Tolerance){1, 0});
    assert_int_equal(found.wrong, 2);
    assert_int_equal(found.first_wrong[0], 1);
}

TEST(poison_is_counted_as_unwritten) {
    int result[8], expected[8] = {0};
    memset(result, POISON, sizeof result);
    result[0] = 1;
    const Comparison found = compare(ELEMENT_INT, result, expected, 8, (Tolerance){0, 0});
    assert_int_equal(found.wrong, 8);
    assert_int_equal(found.unwritten, 7);
}

TEST(a_relative_tolerance_grows_with_the_expected_value) {
    const double expected[] = {1, 1000, 1000, INFINITY}, result[] = {1.5, 1000.5, 1002, 1};
    const Comparison found = compare(ELEMENT_DOUBLE, result, expected, 4, (Tolerance){0.1, 1e-3});
    assert_int_equal(found.wrong, 3);
    assert_int_equal(found.first_wrong[1], 2);
}

RUN_TESTS(cmocka_unit_test(a_relative_tolerance_grows_with_the_expected_value),
          cmocka_unit_test(nan_is_wrong_even_when_expected),
          cmocka_unit_test(the_last_element_is_compared),
          cmocka_unit_test(floats_within_their_tolerance_still_give_the_largest_error),
          cmocka_unit_test(a_pixel_may_be_off_by_its_tolerance_but_never_in_alpha),
          cmocka_unit_test(poison_is_counted_as_unwritten))
