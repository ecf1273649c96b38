// What the rewriter turns launches and kernels into:
//
//   add<<<2, 64>>>(a)               (emu::Launch(2, 64), add(a))
//   __global__ void add(int *a) {   void add(int *a) { emu::run_grid(..., [&] {
//                                       return [=]() mutable {
//       ...                                 ...
//   }                                       emu_cursor.reached_end = true; }; }); }
#ifndef EMU_LAUNCH_H
#define EMU_LAUNCH_H

#include <new>

#include "core.h"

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

// A GPU gives each thread the bytes of the arguments, and runs no constructor or destructor.
template <class Body> union BytesOf {
    Body body;
    char nothing_yet;
    BytesOf() : nothing_yet() {}
    explicit BytesOf(const void *from) {
        __builtin_memcpy(static_cast<void *>(&body), from, sizeof body);
    }
    ~BytesOf() {}
};

// Threads are the iterations of a plain loop until one of them has to wait.
template <class Body> void run_threads(const void *arguments) {
    const BytesOf<Body> original(arguments);
    for (;;) {
        for (unsigned x = threadIdx.x, width = blockDim.x; x < width; x++) {
            threadIdx.x = x;
            BytesOf<Body> own(static_cast<const void *>(&original));
            own.body();
            if (emu_cursor.stepping) return;
        }
        if (!emu_count_up(&threadIdx, &blockDim) && !emu_next_block()) return;
    }
}

constexpr unsigned launch_bounds(unsigned max_threads = 0, unsigned = 0, unsigned = 0) {
    return max_threads;
}

template <class MakeBody>
void run_grid(const char *name, const char *file, int line, unsigned max_threads, MakeBody make) {
    typedef decltype(make()) Body;
    BytesOf<Body> arguments;
    new (static_cast<void *>(&arguments)) Body(make());
    const EmuKernel kernel = {name,       {file, line},     max_threads,
                              &arguments, sizeof arguments, run_threads<Body>};
    emu_launch(&kernel, Launch::innermost());
}

} // namespace emu

#endif
