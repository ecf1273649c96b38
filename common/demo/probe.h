// The path by which release 1.0 installed this header.
#include "../base/probe.h"
