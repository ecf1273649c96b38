// Events: a time, and the work that came before it.
#ifndef EMU_EVENTS_H
#define EMU_EVENTS_H

void events_reset(void);

#endif
