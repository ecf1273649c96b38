// Calls of Thrust that would work on the host.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

#include "cases.h"

CASE(no_policy) {
    int *values = zeros();
    // no_policy: error: device pointer given to Thrust with no policy | thrust::device
    if (wrong) thrust::reduce(values, values + N);
    if (!wrong && thrust::reduce(thrust::device, values, values + N) != 0) abort();
}

struct AddSquare {
    bool squares;
    __host__ __device__ int operator()(int sum, int x) const {
        return sum + (squares ? x * x : x);
    }
};

CASE(regrouped) {
    thrust::device_vector<int> v(N);
    thrust::sequence(v.begin(), v.end());
    // regrouped: warning: an operator that Thrust may not regroup | transform_reduce
    thrust::reduce(v.begin(), v.end(), 0, AddSquare{wrong});

    // The host may use an element's reference in any way. Each launch guards the memory anew.
    const auto after_a_launch = [&v]() -> thrust::device_vector<int> & {
        fill<<<1, N>>>(thrust::raw_pointer_cast(v.data()), 7);
        return v;
    };
    if (after_a_launch()[0] != 7 || after_a_launch()[1] * 2 != 14 || ++after_a_launch()[2] != 8)
        abort();
    after_a_launch()[3] = 1;
    after_a_launch()[4] = v[3];
    after_a_launch()[0] /= v[1];
    if ((after_a_launch()[5] += 2) < v.back()) abort();
}
