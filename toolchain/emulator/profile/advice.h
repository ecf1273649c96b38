// Puts what each line wastes into plain words, with the fix.
#ifndef EMU_ADVICE_H
#define EMU_ADVICE_H

#include "summary.h"

void advise(Summary *summary);

#endif
