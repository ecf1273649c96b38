// All of Hopper's own instructions.
//
// When a program includes this file, ladder-cc builds its sm_90 code as sm_90a, and the emulator is
// a Hopper unless -arch names an older GPU. Plain nvcc needs -gencode=arch=compute_90a,code=sm_90a.
#pragma once

#include "dependent_launch.cuh"
#include "tma.cuh"
#include "wgmma.cuh"
