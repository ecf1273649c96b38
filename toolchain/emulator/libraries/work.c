#include "work.h"

#include <stdarg.h>
#include <stdio.h>

#include "device/memory/region_table.h"
#include "runtime/call.h"
#include "runtime/copies.h"

enum { QUIET_SECONDS = 3 };

Operand operand(const char *name, Use use, const void *start, size_t element_bytes, long rows,
                long columns, long stride) {
    if (rows <= 0 || columns <= 0) return (Operand){0};
    if (stride == rows) rows *= columns, columns = 1;
    return (Operand){name,
                     use,
                     {(char *)start, (size_t)stride * element_bytes, 0, {0}},
                     {(size_t)rows * element_bytes, (size_t)columns, 1}};
}

void library_refuse(const char *format, ...) {
    Phrase reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    ANNOUNCE(library_call_failed, reason.text);
}

static void run(const Operation *operation, Stamp stamp) {
    (void)stamp;
    const LibraryWork *work = &operation->library;
    for (const Operand *operand = work->operands;
         operand < work->operands + COUNT_OF(work->operands); operand++)
        if (operand->name) operand_prepare(operand);
    work->compute(work->arguments);
}

bool library_submit(LibraryWork work, cudaStream_t stream, Waiting waiting) {
    for (const Operand *operand = work.operands; operand < work.operands + COUNT_OF(work.operands);
         operand++) {
        if (!operand->name) continue;
        const Region *region = regions_containing(operand->side.start);
        const size_t bytes =
            (operand->extent.height - 1) * operand->side.pitch + operand->extent.width;
        if (region && region_holds(region, operand->side.start, bytes)) continue;
        finding_begin(FATAL,
                      region ? "out of bounds in global memory" : "host pointer in a library call",
                      call_place());
        finding_say("%s needs %zu bytes of the device's memory for %s, and is given %s.",
                    call_name(), bytes, operand->name,
                    region ? region_text(region).text : "a pointer that is not there");
        finding_end_fatal(
            region ? "Check the sizes and the leading dimensions. cuBLAS keeps a matrix by columns."
                   : "Allocate it with cudaMalloc, and copy the data there.");
    }
    return stream_submit(stream,
                         &(Operation){run, {"", call_name(), call_place(), {0}}, .library = work},
                         waiting) == cudaSuccess;
}

void library_forecast(double started, double share_done) {
    const double seconds = (seconds_now() - started) / share_done;
    if (seconds > QUIET_SECONDS && finding_is_first_at(call_place()))
        tell("%s, called at %s, multiplies on the CPU. At this rate it will take about %.0f s.",
             call_name(), place_text(call_place()).text, seconds);
}
