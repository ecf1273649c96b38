#include <emu/foreign_work.h>

#include "device/memory/protection.h"
#include "runtime/call.h"
#include "runtime/copies.h"
#include "work.h"

typedef struct ForeignWork {
    const EmuArray *arrays;
    size_t count;
    void (*compute)(void *data);
    void *data;
} ForeignWork;

// Reads are not announced: a view may skip over elements that were never written.
static void run(const Operation *operation, Stamp stamp) {
    (void)stamp;
    const ForeignWork *work = operation->host.data;
    for (const EmuArray *array = work->arrays; array < work->arrays + work->count; array++) {
        const Operand result =
            operand("its result", USE_WRITE, array->start, 1, (long)array->bytes, 1, 0);
        protection_open_at(array->start);
        if (array->is_written) operand_prepare(&result);
    }
    work->compute(work->data);
}

void emu_run_foreign_work(const char *name, const EmuArray *arrays, size_t count,
                          void (*compute)(void *data), void *data) {
    API_ENTER(name, true);
    ANNOUNCE(foreign_work_starting);
    ForeignWork work = {arrays, count, compute, data};
    stream_submit(NULL, &(Operation){run, {"", name, call_place(), {0}}, .host = {.data = &work}},
                  HOST_GOES_ON);
}
