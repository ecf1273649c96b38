// The rewriter sends the host's calls of Thrust's algorithms through here, to name two mistakes
// that would otherwise show only deep within Thrust, or as a wrong result.
#ifndef EMU_THRUST_CALLS_H
#define EMU_THRUST_CALLS_H

#include "core.h"

#include <tuple>
#include <type_traits>

#if __cplusplus >= 201402L // the rewriter's wrapper is a generic lambda
namespace emu {

template <class T> void check_first_argument(T *const &pointer, int) {
    emu_check_thrust_pointer((const void *)pointer);
}
template <class T> void check_first_argument(const T &, long) {}

// What a pointer, a device_ptr or a device_vector's iterator points at.
template <class T> const T *raw(T *pointer, int) {
    return pointer;
}
template <class Pointer> auto raw(Pointer pointer, int) -> decltype(raw(pointer.get(), 0)) {
    return pointer.get();
}
template <class Iterator, class = typename std::enable_if<sizeof(Iterator) == sizeof(void *)>::type,
          class = decltype(std::declval<typename Iterator::reference>().operator&().get())>
auto raw(Iterator iterator, long) -> decltype(raw(iterator.base().get(), 0)) {
    return iterator.base().get();
}

template <class Iterator>
using ElementAt = typename std::decay<decltype(*raw(std::declval<Iterator>(), 0))>::type;

// Tries the operator both ways on the first few numbers, if they are the device's.
template <class Iterator, class Operator, class T = ElementAt<Iterator>,
          class Result = typename std::decay<
              decltype(std::declval<Operator &>()(std::declval<T &>(), std::declval<T &>()))>::type,
          class = decltype(std::declval<Operator &>()(std::declval<Result &>(),
                                                      std::declval<Result &>())),
          class = decltype(std::declval<Iterator>() - std::declval<Iterator>()),
          class = typename std::enable_if<std::is_arithmetic<T>::value &&
                                          std::is_arithmetic<Result>::value>::type>
__attribute__((noinline)) void check_grouping(Iterator first, Iterator last, Operator combine,
                                              int) {
    for (long i = 0; i < 16 && i + 3 <= last - first; i++) {
        Result values[3];
        for (int j = 0; j < 3; j++) {
            T element;
            if (!emu_peek(&element, raw(first, 0) + i + j, sizeof element)) return;
            values[j] = (Result)element;
        }
        Result left = combine(values[0], values[1]), right = combine(values[1], values[2]);
        emu_check_thrust_grouping((double)values[0], (double)values[1], (double)values[2],
                                  (double)combine(left, values[2]),
                                  (double)combine(values[0], right));
    }
}
template <class A, class B, class Operator>
void check_grouping(const A &, const B &, const Operator &, long) {}

template <class First, class Second, class... Rest>
void check_call(std::false_type, const First &first, const Second &, const Rest &...) {
    check_first_argument(first, 0);
}

// The range comes first, or after a policy. The operator, if there is one, comes last.
template <class... T> void check_call(std::true_type, const T &...given) {
    const std::tuple<const T &...> all(given...);
    check_call(std::false_type(), given...);
    constexpr size_t start =
        sizeof...(T) > 2 &&
        !std::is_same<decltype(std::get<0>(all)), decltype(std::get<1>(all))>::value;
    check_grouping(std::get<start>(all), std::get<start + 1>(all), std::get<sizeof...(T) - 1>(all),
                   0);
}

template <bool REGROUPS, class Algorithm, class... T>
decltype(auto) checked_call(Algorithm algorithm, T &&...given) {
    check_call(std::integral_constant<bool, REGROUPS>(), given...);
    return algorithm(static_cast<T &&>(given)...);
}

} // namespace emu
#endif

#endif
