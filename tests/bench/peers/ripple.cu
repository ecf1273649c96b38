#include "../../../ripple/ladder.cu"

#include "memset.cuh"
