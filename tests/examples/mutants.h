// Included before a lesson whose barriers and guards have been numbered by mutants_test.sh.
#include <stdlib.h>

EMU_UNCHECKED static bool is_mutant(int number) {
    static __thread int chosen = -1;
    if (chosen < 0) chosen = atoi(getenv("MUTANT"));
    return number == chosen;
}

__device__ static int syncthreads_or_unless(int number, int vote) {
    return is_mutant(number) ? vote : __syncthreads_or(vote);
}
