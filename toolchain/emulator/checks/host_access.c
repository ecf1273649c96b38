// Reports the host's touch of device memory, or of memory that queued work still uses.
// Such pages are protected, so host code runs at full speed until it makes the mistake.
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "device/memory/protection.h"
#include "device/memory/region_table.h"
#include "device/threads/crash.h"
#include "device/threads/grid.h"
#include "events/source_line.h"
#include "page_fault.h"
#include "pending.h"
#include "runtime/call.h"
#include "support/budget.h"

enum { MOST_GUARDED = 64, MOST_STEPS = 4096, READ_WRITE = PROT_READ | PROT_WRITE };

static struct Guard {
    Region *region;
    bool is_closed, is_stale;
} guards[MOST_GUARDED];
static size_t guard_count;

static uintptr_t page_bytes(void) {
    return (uintptr_t)sysconf(_SC_PAGESIZE);
}

// Registered memory shares its first and last pages with the host's other data.
static void set_rights(const Region *region, size_t start, size_t end, int rights) {
    uintptr_t first = (uintptr_t)region->base + start, last = (uintptr_t)region->base + end;
    if (region->kind == EMU_REGISTERED) {
        first = GREATER(first, round_up((uintptr_t)region->base, page_bytes()));
        last = LESSER(last, ((uintptr_t)region->base + region->bytes) & -page_bytes());
    }
    if (first < last) protection_set((void *)first, last - first, rights);
}

static struct Guard *guard_of(const Region *region) {
    for (size_t i = 0; i < guard_count; i++)
        if (guards[i].region == region) return &guards[i];
    return NULL;
}

static void open_guard(struct Guard *guard) {
    if (guard->is_closed) set_rights(guard->region, 0, guard->region->bytes, READ_WRITE);
    guard->is_closed = false;
    guard->is_stale = true;
}

// With a null region it opens them all.
static void open_guards(Region *region) {
    for (size_t i = 0; i < guard_count; i++)
        if (!region || guards[i].region == region) open_guard(&guards[i]);
}

// The region's queued work has changed. It is guarded anew when the runtime call ends.
static void reconsider(Region *region) {
    if (!is_host_visible(region->kind) ||
        (arena_holds(region->base) && arena_span(region->base)->slot_bytes))
        return;
    if (!guard_of(region) && guard_count < MOST_GUARDED)
        guards[guard_count++] = (struct Guard){region, false, true};
    open_guards(region);
}

static void forget(Region *region) {
    struct Guard *guard = guard_of(region);
    if (!guard) return;
    open_guard(guard);
    *guard = guards[--guard_count];
}

// What the device only reads, the host may read too.
static void close_guard(struct Guard *guard) {
    for (int writing = 0; writing < 2; writing++) {
        Stretch joined = {0, 0};
        for (const Footprint *print = state_of(guard->region)->pending; print;
             print = print->next) {
            if ((print->use != USE_READ) != writing) continue;
            const Stretch own = {print->stretches[0].start, print->stretches[print->count - 1].end};
            if (own.start > joined.end || own.end < joined.start) {
                set_rights(guard->region, joined.start, joined.end,
                           writing ? PROT_NONE : PROT_READ);
                joined = own;
            }
            joined = (Stretch){LESSER(joined.start, own.start), GREATER(joined.end, own.end)};
        }
        set_rights(guard->region, joined.start, joined.end, writing ? PROT_NONE : PROT_READ);
    }
    guard->is_closed = true;
    guard->is_stale = false;
}

static void close_guards(void) {
    for (size_t i = guard_count; i-- > 0;) {
        if (!guards[i].is_stale) continue;
        if (state_of(guards[i].region)->pending && protection_is_on() && budget_allows_guarding())
            close_guard(&guards[i]);
        else
            forget(guards[i].region);
    }
}

// ---- Findings

static void report_device_memory(const void *address, bool writes, const void *code) {
    const Region *region = arena_region_near(address);
    const char *verb = writes ? "writes" : "reads";
    if (!region || !region->name) {
        finding_begin(FATAL, "device pointer used on the host", at_code(code));
        finding_say("Host code %s %s.", verb,
                    region ? region_text(region).text : "the device's memory");
        if (region) region_say_origin(region);
        finding_end_fatal(
            "The host may pass a device pointer around, but not follow it or give it to the C "
            "library. Bring the data over with cudaMemcpy.");
    }
    protection_open_at(address); // until the next runtime call ends
    if (!finding_begin(WARNING, "device variable used on the host", at_code(code))) return;
    finding_say(
        "Host code %s %s. With a GPU it would get a separate copy, which kernels never see.", verb,
        region_text(region).text);
    finding_end("Use cudaMemcpyToSymbol to set it, and cudaMemcpyFromSymbol to read it.");
}

static void report_no_wait(Region *region, size_t offset, bool writes, const Footprint *work,
                           const void *code) {
    open_guards(region);
    if (!finding_begin(WARNING, "the host did not wait", at_code(code))) return;
    finding_say("Host code %s byte %zu of %s,", writes ? "writes" : "reads", offset,
                region_text(region).text);
    finding_say("which %s%s %s at %s. That work is queued, and may not have finished.",
                work->work.kind, work->work.name, use_verb(work->use),
                place_text(work->work.place).text);
    finding_end("Call cudaDeviceSynchronize() first, or cudaStreamSynchronize for that stream.");
}

// A system call would fail where code would fault, so its buffer is checked first.
static void check_file_transfer(const void *start, size_t bytes, bool writes, const void *code) {
    if (bytes == 0 || (!arena_holds(start) && guard_count == 0)) return;
    runtime_lock();
    Region *region = regions_containing(start);
    if (arena_is_device_only(start)) {
        report_device_memory(start, writes, code);
    } else if (region) {
        const size_t offset = (size_t)((const char *)start - region->base);
        const Footprint *work =
            pending_against_host(region, offset, offset + bytes, writes ? USE_WRITE : USE_READ);
        if (work) report_no_wait(region, offset, writes, work, code);
        open_guards(region);
    }
    runtime_unlock();
}

// ---- Faults

static _Thread_local Region *stepping_in;

// This access is valid, but queued work uses other bytes of its page. So the page is opened for
// one instruction, and on_step closes it again.
static void let_through(Region *region, size_t offset, void *context) {
    static unsigned steps;
    const size_t into_page = ((uintptr_t)region->base + offset) % page_bytes(),
                 page = offset - LESSER(into_page, offset);
    protection_set(region->base + offset, 1, READ_WRITE);
    if (pending_against_host(region, page, page + page_bytes(), USE_WRITE) &&
        ++steps < MOST_STEPS && fault_set_stepping(context, true))
        stepping_in = region;
}

static void on_fault(const void *address, void *context) {
    runtime_lock();
    Region *region =
        arena_holds(address) ? arena_region_near(address) : regions_containing(address);
    const size_t offset = region ? (size_t)((const char *)address - region->base) : 0;
    const bool writes = fault_is_write(context), on_device = arena_is_device_only(address);
    const bool is_ours = on_device || (region && is_host_visible(region->kind) &&
                                       (guard_of(region) || arena_holds(address)));
    if (on_device) {
        report_device_memory(address, writes, source_line_nearest_call());
    } else if (is_ours) {
        const Footprint *work =
            pending_against_host(region, offset, offset + 1, writes ? USE_WRITE : USE_READ);
        if (!work)
            let_through(region, offset, context);
        else
            report_no_wait(region, offset, writes, work, source_line_nearest_call());
    }
    runtime_unlock();
    if (is_ours) crash_resume();
}

static void on_step(void *context) {
    if (!stepping_in) return;
    fault_set_stepping(context, false);
    runtime_lock();
    struct Guard *guard = guard_of(stepping_in);
    if (guard && guard->is_closed && !call_in_progress()) close_guard(guard);
    runtime_unlock();
    stepping_in = NULL;
    crash_resume();
}

static void note_crash(const void *address) {
    if (call_in_progress() ||
        !finding_begin(NOTE, "the host's code crashed", at_code(source_line_nearest_call())))
        return;
    finding_say("It touched %p, where it has no memory that it may use.", address);
    finding_end("Look for a pointer that was never set, or an array too large for the stack.");
}

// ---- The device's own use

static void start(void) {
    protection_start();
    pending_on_change(reconsider);
}

static void open_for_operand(Region *region, const Operand *operand) {
    (void)operand;
    open_guards(region);
}

static void open_for_grid(const Grid *grid) {
    (void)grid;
    open_guards(NULL);
}

LISTENER(.program_starting = start, .operand_used = open_for_operand,
         .grid_starting = open_for_grid, .host_resuming = close_guards, .region_releasing = forget,
         .host_file_transfer = check_file_transfer, .host_faulted = on_fault,
         .host_trapped = on_step, .host_crashed = note_crash);
