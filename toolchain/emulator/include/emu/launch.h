// What the rewriter turns launches and kernels into:
//
//   add<<<2, 64>>>(a)               (emu::Launch(2, 64), add(a))
//
//   __global__ void add(int *a) {   void add(int *emu_argument_0) {
//                                       struct emu_kernel {
//                                           static void run(int *a) {
//       ...                                     ...
//                                               emu_cursor.reached_end = true; } };
//   }                                   emu::run_grid<emu_kernel, ...>(..., emu_argument_0); }
#ifndef EMU_LAUNCH_H
#define EMU_LAUNCH_H

#include <typeinfo>

#include "relay.h"
#include "type_of.h"

static const int warpSize = 32;

namespace emu {

// Lives until the end of the launch's statement. Launches nest when an argument makes one.
struct Launch : EmuLaunch {
    const Launch *outer;

    static const Launch *&innermost() {
        static __thread const Launch *launch;
        return launch;
    }

    Launch(dim3 blocks, dim3 threads, size_t bytes = 0, cudaStream_t queue = 0,
           const char *file = __builtin_FILE(), int line = __builtin_LINE())
        : outer(innermost()) {
        site = {file, line};
        grid = blocks;
        block = threads;
        shared_bytes = bytes;
        stream = queue;
        innermost() = this;
    }
    Launch(const Launch &) = delete;
    ~Launch() {
        innermost() = outer;
    }
};

// ---- A thread's own copy of an argument

template <class T, bool = std::is_class<T>::value || std::is_union<T>::value> struct Argument {
    typedef T Parameter;
    enum { BYTES = sizeof(T[1]) };
    T value;
    EMU_UNCHECKED explicit Argument(const void *from) : value(*(const T *)from) {}
    EMU_UNCHECKED const void *address() const {
        return (const void *)&value;
    }
    EMU_UNCHECKED T &get() {
        return value;
    }
};

// A GPU gives each thread the bytes of a struct, and runs no constructor or destructor.
template <class T> struct Argument<T, true> {
    typedef T &Parameter;
    enum { BYTES = sizeof(T) };
    alignas(T) char bytes[sizeof(T)];
    EMU_UNCHECKED explicit Argument(const void *from) {
        if (emu_this_pass == EMU_INSTRUMENTED_PASS)
            emu_copy_unchecked(bytes, from, sizeof bytes);
        else
            __builtin_memcpy(bytes, from, sizeof bytes);
    }
    EMU_UNCHECKED const void *address() const {
        return bytes;
    }
    EMU_UNCHECKED T &get() {
        return *reinterpret_cast<T *>(bytes);
    }
};

template <class T> struct Argument<T &, false> {
    typedef T &Parameter;
    enum { BYTES = 0 };
    const void *target;
    EMU_UNCHECKED explicit Argument(const void *from) : target(from) {}
    EMU_UNCHECKED const void *address() const {
        return target;
    }
    EMU_UNCHECKED T &get() {
        return *(T *)target;
    }
};

template <class T> using Parameter = typename Argument<T>::Parameter;

// ---- Running a kernel

// Threads are the iterations of a plain loop until one of them has to wait.
template <class Kernel, class... T> EMU_UNCHECKED void run_each(const Argument<T> &...arguments) {
    for (;;) {
        for (unsigned x = threadIdx.x, width = blockDim.x; x < width; x++) {
            threadIdx.x = x;
            Kernel::run(Argument<T>(arguments.address()).get()...);
            if (emu_cursor.stepping) break;
        }
        if (emu_cursor.stepping ? !end_thread()
                                : !emu_count_up(&threadIdx, &blockDim) && !emu_next_block())
            return;
    }
}

template <unsigned... I> struct Indices {};
template <unsigned N, unsigned... I> struct IndicesBelow : IndicesBelow<N - 1, N - 1, I...> {};
template <unsigned... I> struct IndicesBelow<0, I...> : Indices<I...> {};

template <class Kernel, class... T> struct Runner {
    template <unsigned... I>
    EMU_UNCHECKED static void unpack([[gnu::unused]] void *const *arguments, Indices<I...>) {
        run_each<Kernel, T...>(Argument<T>(arguments[I])...);
    }
    EMU_UNCHECKED static void run_threads(void *const *arguments) {
        if (Kernel::emu_is_left_out) // the fast pass has it
            emu_missing_kernel(typeid(Kernel).name());
        else
            unpack(arguments, IndicesBelow<sizeof...(T)>());
    }
    // In a device pass, ladder-cc finds this by its name, and has it called before `main`.
    __attribute__((used)) static void register_kernel() {
        emu_register_kernel(emu_this_pass, Kernel::unit(), typeid(Kernel).name(), run_threads);
        if (emu_this_pass == EMU_FAST_PASS) emu_register_bounds(run_threads, Kernel::emu_bound());
        if (emu_this_pass == EMU_INSTRUMENTED_PASS)
            emu_register_names(run_threads, Kernel::emu_names());
    }
};

// Naming `add` is enough to count one of a kernel's __shared__ declarations before `main`.
template <class Kernel> EMU_UNCHECKED size_t &static_shared_bytes() {
    static size_t total;
    return total;
}

template <class Kernel, int DECLARATION, size_t BYTES> struct StaticShared {
    __attribute__((constructor, used)) static void add() {
        static bool counted; // each source that has the kernel calls this
        if (!counted) static_shared_bytes<Kernel>() += BYTES;
        counted = true;
    }
};

constexpr unsigned launch_bounds(unsigned max_threads = 0, unsigned = 0, unsigned = 0) {
    return max_threads;
}

// It must not read the arguments: to ask about a kernel, the runtime calls it with none.
template <class Kernel, class... T, class... Given>
EMU_UNCHECKED void run_grid(const char *name, EmuSite site, bool has_restrict,
                            Given &...arguments) {
    (void)&Runner<Kernel, T...>::register_kernel;
    const EmuParameter parameters[] = {{Argument<T>::BYTES, TargetOf<T>::type()}..., {}};
    void *const addresses[] = {(void *)__builtin_addressof(arguments)..., nullptr};
    const EmuKernel kernel = {name,
                              site,
                              Kernel::unit(),
                              typeid(Kernel).name(),
                              Kernel::emu_bound(),
                              has_restrict,
                              EMU_FLUSHES_SUBNORMALS,
                              static_shared_bytes<Kernel>(),
                              sizeof...(T),
                              parameters,
                              Runner<Kernel, T...>::run_threads};
    emu_launch(&kernel, Launch::innermost(), addresses);
}

} // namespace emu

#endif
