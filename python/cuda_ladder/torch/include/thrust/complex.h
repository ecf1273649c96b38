// Under nvcc, PyTorch's headers convert c10::complex to and from this, and call its functions. The
// standard one has the same interface, so Thrust need not be installed.
#pragma once

#if defined(THRUST_DEVICE_SYSTEM)
#include_next <thrust/complex.h> // the source itself uses Thrust
#else
#include <complex>

namespace thrust {
template <class T> struct complex : std::complex<T> {
    using std::complex<T>::complex;
    complex(const std::complex<T> &value) : std::complex<T>(value) {}
};
using std::abs, std::arg, std::polar, std::sqrt, std::pow, std::exp, std::log, std::log10;
using std::sin, std::cos, std::tan, std::asin, std::acos, std::atan;
using std::sinh, std::cosh, std::tanh, std::asinh, std::acosh, std::atanh;
} // namespace thrust
#endif
