// A GPU's printf knows fewer formats than the C library's, and forgives less.
#ifndef EMU_PRINT_FORMAT_H
#define EMU_PRINT_FORMAT_H

// `kinds` is as for emu_print.
void print_format_check(const char *kinds, const char *format, const void *code);

#endif
