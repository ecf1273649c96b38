// The toolkit's cublas_v2.h includes this, and a few programs name it too.
#include "cublas_v2.h"
