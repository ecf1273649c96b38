// Fills a kernel's output and the margins around it with a poison value, and inspects them
// afterwards.
#ifndef LADDER_OUTPUT_H
#define LADDER_OUTPUT_H

#include <stdbool.h>

void output_poison(void);

// Which guard a kernel has written to, as "before the start" or "past the end"; or null.
const char *output_breached_guard(void);

// Whether the host's copy holds nothing but this byte.
bool output_is_all(unsigned char byte);
bool output_is_as_it_started(void);
void output_copy_to_host(void);

// Shows the grader its first values, and with `as_parts` what it holds now.
void output_send_to_grader(bool as_parts);

#endif
