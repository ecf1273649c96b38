// The commonest of the toolkit's constants.
#ifndef EMU_MATH_CONSTANTS_H
#define EMU_MATH_CONSTANTS_H

#include <float.h>
#include <math.h>

#define CUDART_PI M_PI
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PIO2_F ((float)M_PI_2)
#define CUDART_SQRT_TWO_F ((float)M_SQRT2)
#define CUDART_INF HUGE_VAL
#define CUDART_INF_F HUGE_VALF
#define CUDART_NAN_F NAN
#define CUDART_MAX_NORMAL_F FLT_MAX

#endif
