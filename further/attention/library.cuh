// This lesson's kernels, for later lessons to launch. Every lesson has its own Job and Sizes, so
// the names go in a namespace. What they share is included first, and so stays outside it.
#pragma once

#include "common/demo.cuh"
#include "common/ptx/exp2.cuh"
#include "common/ptx/hopper.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function" // no lesson launches every step of another
namespace attention {
#include "kernels.cuh"
#ifndef LADDER_EXERCISE_ONLY
#include "tuned.cuh"
#endif
} // namespace attention
#pragma GCC diagnostic pop
