// This lesson's kernels, for later lessons to launch. Every lesson has its own Job and Sizes, so
// the names go in a namespace. What they share is included first, and so stays outside it.
#pragma once

#include <mma.h>

#include "common/demo.cuh"
#include "common/ptx/hopper.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function" // no lesson launches every step of another
namespace tensor_cores {
#include "kernels.cuh"
#ifndef LADDER_EXERCISE_ONLY
#include "persistent.cuh"
#endif
} // namespace tensor_cores
#pragma GCC diagnostic pop
