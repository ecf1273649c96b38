#include <stdlib.h>

#include "toolchain/emulator/support/base.h"
#include "unit.h"

enum { ADDRESSES = 512, KINDS = 64 };

static int in_order(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// The profile tells instructions apart by this, so a collision would count a load as a branch.
TEST(nearby_addresses_with_small_numbers_never_collide) {
    static uint64_t hashes[ADDRESSES * KINDS];
    for (size_t i = 0; i < COUNT_OF(hashes); i++)
        hashes[i] = hash_mix(0x555555554000 + i / KINDS, i % KINDS);
    qsort(hashes, COUNT_OF(hashes), sizeof *hashes, in_order);
    for (size_t i = 1; i < COUNT_OF(hashes); i++)
        assert_true(hashes[i] != hashes[i - 1]);
}

RUN_TESTS(cmocka_unit_test(nearby_addresses_with_small_numbers_never_collide))
