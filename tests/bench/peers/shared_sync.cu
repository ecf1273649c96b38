#include "../../../shared_sync/shared_sync.cu"

#include "memset.cuh"
