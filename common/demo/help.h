// What --help, --version and --list print.
#ifndef LADDER_HELP_H
#define LADDER_HELP_H

void help_usage(void);
void help_version(void);
void help_kernels(void);
void help_trials(void);

_Noreturn void help_and_exit(void (*print)(void));

#endif
