// Release 1.0 installed base/probe.h under this name, so it is kept.
#include "../base/probe.h"
