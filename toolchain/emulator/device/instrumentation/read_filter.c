#include "read_filter.h"

_Thread_local FilterEntry *read_filter;
uint32_t read_filter_generation;
bool read_filter_is_suspended;
