// When each copy and kernel would end on the card. With --card, CUDA events give these times.
//
// Each piece of work starts when all that it must wait for has ended, and its engine is free.
#include <math.h>

#include "events/listener.h"
#include "events/services.h"
#include "runtime/copies.h"
#include "runtime/peers.h"
#include "sample.h"

// cuBLAS reaches about this share of a card's speed on large matrices.
static const double LIBRARY_EFFICIENCY = 0.8;

typedef enum Engine { KERNELS, UPLOADS, DOWNLOADS, ENGINES } Engine;

typedef ARRAY_OF(double) Ends; // in microseconds, by tick
static ARRAY_OF(Ends) streams;
static double free_at[MOST_DEVICES][ENGINES], last_end;

// The work that was announced last.
static struct {
    Stamp stamp;
    int device;
    Engine engine;
    double ready_at, kernels_before, device_bytes, link_us, arithmetic_us;
    bool is_launch;
} latest;

static double end_of(const Clock *clock) {
    double end = 0;
    for (size_t stream = 0; stream < LESSER(clock->count, streams.count); stream++) {
        const Ends *ends = &streams.items[stream];
        const size_t ticks = LESSER(clock->items[stream], ends->count);
        if (ticks) end = fmax(end, ends->items[ticks - 1]);
    }
    return end;
}

static void finish_latest(void) {
    if (!latest.stamp.tick) return;
    const double overhead = latest.engine == KERNELS ? card.launch_us : card.copy_us,
                 duration = latest.is_launch ? tally_total_us - latest.kernels_before
                            : latest.engine != KERNELS
                                ? overhead + latest.link_us
                                : overhead + fmax(latest.device_bytes / card.memory_gbs / 1e3,
                                                  latest.arithmetic_us);
    const double start = fmax(latest.ready_at, free_at[latest.device][latest.engine]),
                 // Small grids from different streams run side by side.
        share = latest.is_launch ? fmin(launch_demand.of[BLOCKS] / card.multiprocessors, 1) : 1;
    free_at[latest.device][latest.engine] = start + share * duration;
    last_end = fmax(last_end, start + duration);
    while (streams.count <= latest.stamp.stream)
        (void)APPEND(streams);
    Ends *ends = &streams.items[latest.stamp.stream];
    while (ends->count < latest.stamp.tick)
        *APPEND(*ends) = start + duration;
    latest.stamp.tick = 0;
}

static void begin_work(const Work *work, const Clock *finished_before) {
    finish_latest();
    latest = (__typeof__(latest)){.stamp = work->stamp,
                                  .device = current_device(),
                                  .ready_at = end_of(finished_before),
                                  .kernels_before = tally_total_us};
}

static void on_grid(const Grid *grid) {
    (void)grid;
    latest.is_launch = true;
}

static void on_operand(Region *region, const Operand *operand) {
    (void)region;
    const struct cudaExtent extent = operand->extent;
    latest.device_bytes += (double)(extent.width * extent.height * extent.depth) *
                           (operand->use == USE_UPDATE ? 2 : 1);
}

static bool is_on_host(const Region *region) {
    return !region || region->kind == EMU_PINNED || region->kind == EMU_REGISTERED;
}

// A copy between two devices takes the link that a pinned one does.
static bool crosses_link(const CopiedRow *row) {
    if (is_on_host(row->source) || is_on_host(row->target))
        return is_on_host(row->source) != is_on_host(row->target);
    return row->source->kind == EMU_DEVICE && row->target->kind == EMU_DEVICE &&
           row->source->device != row->target->device;
}

static void on_row(const CopiedRow *row) {
    if (!row->from || !crosses_link(row)) return;
    latest.engine = is_on_host(row->source) ? UPLOADS : DOWNLOADS;
    latest.link_us += (double)row->bytes / 1e3 /
                      (row->source && row->target ? card.pinned_gbs : card.pageable_gbs);
}

static void on_product(double multiply_adds, size_t element_bytes) {
    const double tflops = element_bytes > sizeof(float)    ? card.double_tflops
                          : element_bytes == sizeof(float) ? card.float_tflops
                                                           : card.tensor_tflops;
    latest.arithmetic_us += 2 * multiply_adds / tflops / LIBRARY_EFFICIENCY / 1e6;
}

// Events with no work between them are timing the host, and keep its time.
void estimate_elapsed_time(const Clock *start, const Clock *stop, float *milliseconds) {
    if (!profile_is_wanted()) return;
    static bool has_said;
    finish_latest();
    if (!emu_settings.card || clock_covers_all(start, stop)) return;
    if (!has_said) tell("CUDA events give estimated times, for: %s.", card_text().text);
    has_said = true;
    *milliseconds = (float)((end_of(stop) - end_of(start)) / 1e3);
}

void emu_profile_with_copies(bool is_starting) {
    static double started_at;
    finish_latest();
    if (is_starting) started_at = last_end;
    tally_set_step_time(last_end - started_at);
}

LISTENER(.is_wanted = profile_is_wanted, .work_starting = begin_work, .grid_starting = on_grid,
         .operand_used = on_operand, .row_copied = on_row, .library_multiplied = on_product);
