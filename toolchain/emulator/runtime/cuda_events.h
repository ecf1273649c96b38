// cudaEvent_t. An event records a time, and the work that came before it in its stream.
#ifndef EMU_CUDA_EVENTS_H
#define EMU_CUDA_EVENTS_H

void events_reset(void); // those of the current device

#endif
