// Times kernels, and the hardware's ceilings by the same method.
#ifndef LADDER_TIMER_H
#define LADDER_TIMER_H

#include "state.h"

Ceilings timer_measure_ceilings(double device_bytes_available);

#endif
