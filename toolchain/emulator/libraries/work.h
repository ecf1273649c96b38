// Queues a library's call as work in a stream, so that it is ordered and announced like a copy.
#ifndef EMU_LIBRARY__WORK_H
#define EMU_LIBRARY__WORK_H

#include "runtime/streams.h"

// Ends the program, as a GPU would, if an operand is not all in the device's memory.
bool library_submit(LibraryWork work, cudaStream_t stream, Waiting waiting);

// `columns` runs of `rows` elements, which start `stride` elements apart.
Operand operand(const char *name, Use use, const void *start, size_t element_bytes, long rows,
                long columns, long stride);

// Announces why the call did nothing.
PRINTF_LIKE(1) void library_refuse(const char *format, ...);

// Says how long the running call will take, if that is long.
void library_forecast(double started, double share_done);

#endif
