// Waits that the scheduler knows nothing about, such as for an mbarrier:
//
//   while (!is_done())
//       if (block_sleep(site, SUSPICION)) diagnose();
//
// The sleepers all wake to look again when no other thread can run. If many such rounds change
// nothing in the whole cluster, that is a deadlock, and the most suspect sleeper explains it.
#ifndef EMU_SLEEP_H
#define EMU_SLEEP_H

#include "block.h"

// In a deadlock, most threads only wait for another that is stuck.
enum { AT_PLAIN_BARRIER, AT_MBARRIER, AT_COLLECTIVE, AT_WRONG_BYTE_COUNT };

// Something that a sleeper may be waiting for has happened.
void sleep_note_progress(void);

// For the scheduler, when no thread is ready. Afterwards some are.
void sleep_end_round(void);

void sleep_wake_all(void);

#endif
