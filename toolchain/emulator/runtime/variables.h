// __device__, __constant__ and __managed__ variables. Each lives in a region that all passes share.
// In the rewritten program, its name is a reference to that region.
#ifndef EMU_VARIABLES_H
#define EMU_VARIABLES_H

// Each device has values of its own. This puts the current device's in the regions.
void variables_follow_device(void);

void variables_reset(void);

#endif
