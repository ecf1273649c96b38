#include "stand_in.h"

#include <stdio.h>
#include <stdlib.h>

#include "toolchain/support/process.h"

const char *stand_in_folder(void) {
    return format("%s/lib/cuda-ladder/toolkit", own_prefix());
}

void stand_in_describe(void) {
    const char *top = stand_in_folder(), *libraries = format("\"-L%s/lib64\"", top),
               *chosen = getenv("CXX") ? find_program(getenv("CXX")) : NULL,
               *linker = chosen                     ? chosen
                         : find_program(LADDER_CXX) ? LADDER_CXX
                                                    : "c++";
    fprintf(stderr,
            "#$ _HERE_=%s/bin\n#$ TOP=%s\n#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=%s\n"
            "#$ ladder-cc -arch compute_80\n#$ \"%s\" %s -lcudadevrt -lcudart_static\n",
            top, top, top, libraries, linker, libraries);
}
