// Which of the emulator's devices a thread has chosen, and whose memory each may touch.
#ifndef EMU_PEERS_H
#define EMU_PEERS_H

#include "support/base.h"

enum { MOST_DEVICES = 8 };

// A bit for each device.
typedef unsigned DeviceSet;

int device_count(void);

static inline DeviceSet all_devices(void) {
    return (1u << device_count()) - 1;
}

cudaError_t device_check(int device);

// The calling thread's. While work in a stream runs, it is that work's, in every worker too.
int current_device(void);

// Returns the device to switch back to when the work ends.
int device_switch(int device);

bool device_reaches(int device, int owner);

// For a reset of the current device.
void peers_reset(void);

#endif
