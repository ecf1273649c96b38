#include "stand_in.h"

#include <stdio.h>

#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

void stand_in_describe(void) {
    const char *top = stand_in_folder(), *libraries = format("\"-L%s/lib64\"", top),
               *linker = find_program(find_cxx(NULL) ?: "c++") ?: "c++";
    fprintf(stderr,
            "#$ _HERE_=%s/bin\n#$ TOP=%s\n#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=%s\n"
            "#$ ladder-cc -arch compute_80\n#$ \"%s\" %s -lcudadevrt -lcudart_static\n",
            top, top, top, libraries, linker, libraries);
}
