#ifndef KERNEL_H
#define KERNEL_H

#ifdef __cplusplus
extern "C"
#endif
    void
    square_all(float *values, int count);

#endif
