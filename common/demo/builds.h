// Release 1.0 declared BuildKind in this header, so it is kept.
#include "../base/choice.h"
