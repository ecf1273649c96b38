// Limits the time that instrumented blocks and page protection add to a run.
// With no flag that is a few seconds. With --sanitize there is no limit.
#ifndef EMU_BUDGET_H
#define EMU_BUDGET_H

#include "base.h"

// Seconds for checking a launch. A kernel's first launches may draw on a reserve.
double budget_for_launch(bool is_new_kernel);
void budget_spend_on_kernel(double checked_seconds, double unchecked_seconds);

// For page protection, and for fresh pages in place of reused ones.
bool budget_allows_guarding(void);
void budget_spend_on_guarding(double seconds);

void budget_count_blocks(uint64_t checked, uint64_t unchecked);

// `what` completes "to save time, ... went unchecked".
void budget_note_skipped(const char *what);

// One line on what went unchecked, if anything did.
void budget_report(void);

#endif
