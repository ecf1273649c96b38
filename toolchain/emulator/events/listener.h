// The one interface through which the checks, the profile and the trace learn what a program does.
//
// A listener fills in the events that it wants, and registers itself in its own file:
//
//   static void count_barrier(void) { barriers++; }
//   LISTENER(.barrier_opened = count_barrier);
//
// The device and the runtime call ANNOUNCE(barrier_opened), and do not know who hears it.
// Listeners hear an event in the order of their files' paths. They only listen: see services.h.
#ifndef EMU_LISTENER_H
#define EMU_LISTENER_H

#include "access.h"
#include "support/vector_clock.h"

// The layers above define these.
struct CallFailure;
struct CopiedRow;
struct CopyRequest;
struct EmuCountsEntry;
struct Finding;
struct Grid;
struct NonFinite;
struct Operand;
struct Region;
struct UndefinedBehaviour;
struct Work;

// A parameter named `code` is a return address in the program, which at_code turns into its line.
typedef struct Listener {
    // Called once, before `main`. Without it, the listener hears every run that is checked.
    bool (*is_wanted)(void);

    // ---- The program
    void (*program_starting)(void);
    void (*program_ending)(void);            // the last chance for a finding
    void (*program_ended)(void);             // for reports
    void (*program_aborting)(void);          // a fatal finding is about to be printed
    void (*program_crashing)(void);          // the host's code is about to die of a signal
    void (*step_starting)(const char *name); // of an example. Null after the last

    // ---- Findings and counts
    void (*finding_raised)(bool is_warning); // before anything is printed
    void (*finding_reported)(const char *first_line, bool is_error);
    void (*finding_ended)(const struct Finding *finding);
    void (*drawing_made)(const char *page, size_t bytes); // for a grader
    void (*function_unfollowed)(const char *place);       // see emu_unfollowed
    void (*line_counted)(const struct EmuCountsEntry *counts);

    // ---- Memory of every kind
    void (*region_created)(struct Region *region);
    void (*region_releasing)(struct Region *region);

    // ---- Runtime calls
    void (*allocation_made)(const struct Region *region, const void *pointer_variable);
    void (*allocation_freed)(const struct Region *region);
    void (*free_queued)(struct Region *region, const Clock *finished_before); // cudaFreeAsync
    void (*graph_launching)(const void *top_of_callers_stack);
    void (*copy_requested)(const struct CopyRequest *request); // a valid one, before it is queued
    void (*fill_value_given)(double value, bool is_real, const void *code);
    void (*stream_created)(void);
    void (*elapsed_time_read)(bool has_waited, const void *recorded_at);
    void (*error_ignored)(const struct CallFailure *failure);
    void (*library_call_failed)(const char *reason);
    void (*host_waited)(bool is_implied); // as by a copy or a free, and not by a call that waits
    void (*host_resuming)(void);          // a call returns, or calls back into the program

    // ---- Work in a stream
    void (*work_starting)(const struct Work *work, const Clock *finished_before);
    void (*work_escaped_capture)(const struct Work *work, const void *capture_began_at);
    void (*operand_used)(struct Region *region, const struct Operand *operand);
    void (*library_multiplied)(double multiply_adds, size_t element_bytes);
    void (*foreign_work_starting)(void); // an operator of PyTorch's
    void (*stream_waited)(void);         // for an event
    void (*row_copied)(const struct CopiedRow *row);

    // ---- The host's own code
    void (*host_allocated)(void *pointer, size_t bytes, const void *code);
    void (*host_freeing)(void *pointer, const void *code);
    void (*host_file_transfer)(const void *buffer, size_t bytes, bool fills_it, const void *code);
    void (*host_clock_read)(void);
    void (*system_atomic_used)(void);
    // These come from a signal handler. After the first two, crash_resume() lets the host go on.
    void (*host_faulted)(const void *address, void *signal_context);
    void (*host_trapped)(void *signal_context);
    void (*host_crashed)(const void *address);

    // ---- A grid
    void (*grid_starting)(const struct Grid *grid);
    void (*grid_ended)(const struct Grid *grid);
    void (*blocks_ran_unobserved)(void); // at full speed, with none of the events below

    // ---- An instrumented block. Only one runs at a time, so listeners need no locks
    void (*block_starting)(uint64_t number, uint64_t sample_weight); // see sampling.h
    void (*block_ended)(void);
    void (*block_abandoned)(void); // it is then undone, and runs again unobserved
    void (*barrier_reached)(EmuSite site);
    void (*barrier_opened)(void);
    void (*grid_barrier_reached)(void);
    void (*grid_barrier_passed)(void);
    void (*warp_operation_completed)(unsigned warp, unsigned lanes, EmuWarpOperation operation);
    void (*undefined_shuffle)(EmuSite site, uint3 thread, unsigned source_lane, const char *why);

    // ---- Its running thread
    void (*thread_starting)(void);
    void (*thread_pausing)(void); // another thread may run next
    void (*thread_ending)(void);
    void (*access)(const MemoryAccess *access); // before it is made
    void (*texture_read)(const void *code);
    void (*fence)(bool whole_device);
    void (*warp_operation_reached)(EmuWarpOperation operation);
    void (*shuffle_reached)(char number, size_t bytes, const void *code); // before the one above
    void (*dynamic_shared_named)(const char *name, EmuType element);
    void (*matrix_row_named)(bool is_transposed); // the next access is ldmatrix's or stmatrix's
    void (*fragments_used)(unsigned m, unsigned k, unsigned element_bits,
                           const void *code); // by mma
    void (*branch)(const void *code, bool is_taken);
    void (*arithmetic)(uint64_t counts, const void *code); // see emu/arithmetic.h
    void (*loop_iteration)(void);
    void (*loop_ended)(const void *code, uint32_t iterations);
    void (*accesses_merged)(int next_load, int next_store); // see emu_common_accesses
    void (*async_copy_issued)(void *to, size_t bytes, const void *code);
    void (*async_copies_committed)(void);
    void (*async_copies_awaited)(size_t batches_left);
    void (*async_copies_flushed)(void);         // all are waited for, committed or not
    void (*thread_releasing)(SyncPoint *point); // at a named barrier, a cluster's or an mbarrier
    void (*thread_acquiring)(const SyncPoint *point);
    void (*proxy_fence)(void);
    void (*bulk_copy_started)(size_t bytes, const void *code);
    void (*bulk_write_issued)(const void *mbarrier, uint64_t phase, void *to, size_t bytes,
                              const void *code);
    void (*mbarrier_passed)(const void *mbarrier, uint64_t phases_done, SyncPoint *point);
    void (*async_read_issued)(unsigned queue, const void *from, size_t bytes, const void *code);
    void (*async_reads_committed)(unsigned queue);
    void (*async_reads_awaited)(unsigned queue, size_t groups_left, const SyncPoint *meeting);
    void (*matrices_multiplied)(const void *code);
    void (*tensor_work)(unsigned multiply_adds_of_warp, bool is_wgmma);
    void (*non_finite_made)(const struct NonFinite *what);
    void (*nan_converted)(void); // to an integer, or to an 8-bit float
    void (*local_left_unset)(EmuSite name_and_line, const char *file);
    void (*storage_made_private)(const char *name, EmuSite site); // that of a primitive of CUB's
    void (*block_shape_given)(dim3 shape);                        // to such a primitive
    void (*earlier_grid_awaited)(void);                           // in a dependent launch
    void (*float_trapped)(void *signal_context); // crash_resume() lets the thread go on
    void (*undefined_behaviour)(const struct UndefinedBehaviour *what);

    // ---- Accesses that may be invalid. These are announced in a replay too
    // Outside every live region. Its `region` is the nearest, which may be freed, or null.
    void (*stray_access)(const MemoryAccess *access, const struct Region *last_touched);
    void (*stack_access)(const MemoryAccess *access); // it has no region
    void (*misaligned_access)(const void *address, size_t alignment, const void *code);
    void (*misaligned_tile)(size_t excess, size_t row_bytes, const void *code); // of wmma
    void (*constant_written)(const void *code);

    // ---- Any thread of a kernel
    void (*kernel_printing)(const char *argument_kinds, const char *format, const void *code);
    void (*kernel_clock_read)(void);
} Listener;

typedef struct Registration {
    const char *file;
    const Listener *listener;
} Registration;

// The linker gathers these in one section, so no list of listeners is needed.
#define LISTENER(...)                                                                              \
    __attribute__((section("emu_listeners"), used)) static Registration registration = {           \
        __FILE__, &(const Listener){__VA_ARGS__}}

// Subscribes the listeners that are wanted in this run.
void listeners_start(void);

// For a listener that needs a frequent event only once something rare has happened.
void listeners_add(const Listener *listener);

// For each event, its handlers fill the first rows. So an event that nobody hears costs one test.
extern Listener subscribers[];

#define IS_HEARD(event) (subscribers[0].event != NULL)
#define ANNOUNCE(event, ...)                                                                       \
    do {                                                                                           \
        for (const Listener *to_ = subscribers; to_->event; to_++)                                 \
            to_->event(__VA_ARGS__);                                                               \
    } while (0)

#endif
