#include "common/demo/state.h"
#include "unit.h"

Run demo_run = {.settings = {.seed = 1}};

TEST(the_scene_comes_from_glibcs_sequence) {
    const double first[] = {1804289383, 846930886, 1681692777, 1714636915};
    for (int i = 0; i < 4; i++)
        assert_true(demo_next_uniform() == (float)(first[i] / 2147483647));
}

TEST(random_floats_fill_the_unit_interval_and_follow_the_seed) {
    double sum = 0;
    for (int i = 0; i < 10000; i++) {
        assert_true(demo_random_float(i) >= 0 && demo_random_float(i) < 1);
        sum += demo_random_float(i);
    }
    assert_in_range((int)sum, 4900, 5100);
    const uint32_t before = demo_random_bits(7);
    demo_run.settings.seed = 2;
    assert_int_not_equal(demo_random_bits(7), before);
}

RUN_TESTS(cmocka_unit_test(the_scene_comes_from_glibcs_sequence),
          cmocka_unit_test(random_floats_fill_the_unit_interval_and_follow_the_seed))
