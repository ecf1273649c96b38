#include "work.h"

#include <stdarg.h>
#include <stdio.h>

#include "check/written.h"
#include "runtime/call.h"
#include "runtime/copies.h"
#include "runtime/streams.h"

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
    if (!is_checking() || !finding_begin(WARNING, "a library call failed", call_place())) return;
    finding_say("%s did nothing. %s", call_name(), reason.text);
    finding_end("Check the status that each call returns.");
}

static void check_written(const Operand *operand, Region *region, size_t offset) {
    const size_t last = operand->extent.width - 1;
    if ((written_any(region, offset, 1) && written_any(region, offset + last, 1)) ||
        !finding_begin(WARNING, "read of unwritten device memory", call_place()))
        return;
    finding_say("%s reads %s, from %s, which is not all written.", call_name(), operand->name,
                region_text(region).text);
    region_say_origin(region);
    finding_end(
        "cudaMalloc does not clear memory. Fill it first, and give the copy's size in bytes.");
}

static void run(const Operation *operation, Stamp stamp) {
    (void)stamp;
    const LibraryWork *work = &operation->library;
    for (const Operand *operand = work->operands;
         operand < work->operands + COUNT_OF(work->operands); operand++) {
        Region *region = operand->name
                             ? copy_prepare(operand->side, operand->extent,
                                            operand->use == USE_READ ? USE_READ : USE_WRITE)
                             : NULL;
        for (size_t run = 0; region && region->kind == EMU_DEVICE && run < operand->extent.height;
             run++) {
            const size_t offset =
                (size_t)(operand->side.start - region->base) + run * operand->side.pitch;
            if (operand->use != USE_WRITE) check_written(operand, region, offset);
            if (operand->use != USE_READ) written_mark(region, offset, operand->extent.width);
        }
    }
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
