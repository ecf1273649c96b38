// thrust::cuda::par, on the host back end. An algorithm waits for every stream.
#ifndef EMU_THRUST_ON_HOST
#include_next <thrust/system/cuda/execution_policy.h>
#elif !defined(EMU_THRUST__EXECUTION_POLICY_H)
#define EMU_THRUST__EXECUTION_POLICY_H

#include <cuda_runtime_api.h>
#include <thrust/system/cpp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct par_t : system::cpp::execution_policy<par_t> {
    par_t on(cudaStream_t) const {
        return *this;
    }
};
static const par_t par{}, par_nosync{};

} // namespace cuda
THRUST_NAMESPACE_END

#endif
