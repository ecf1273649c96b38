#include "../../../shared_sync/ladder.cu"

#include "memset.cuh"
