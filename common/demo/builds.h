// The path by which release 1.0 installed BuildKind.
#include "../base/choice.h"
