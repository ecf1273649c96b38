#include "tally.h"

#include <stdio.h>
#include <string.h>

#include "counter.h"

enum { MOST_SHAPES = 64, MOST_EARLY_LOADS = 1 << 19 };

Tallies tallies;
uint64_t tally_weight;
double tally_total_us;

static const Grid *running;
static KernelTally *current;
static StepTally no_step, *step = &no_step;
static unsigned long findings_before;
static Map loaded_early;
static size_t early_loads_left;

void tally_begin_step(const char *name) {
    step = name ? APPEND(tallies.steps) : &no_step;
    step->name = name;
}

void tally_set_step_time(double us_with_copies) {
    step->us_with_copies = us_with_copies;
}

static void count_shape(const EmuLaunch *launch) {
    FOR_EACH (shape, current->shapes) {
        if (memcmp(&shape->grid, &launch->grid, sizeof(dim3)) == 0 &&
            memcmp(&shape->block, &launch->block, sizeof(dim3)) == 0 &&
            shape->shared_bytes == launch->shared_bytes) {
            shape->launches++;
            return;
        }
    }
    if (current->shapes.count < MOST_SHAPES)
        *APPEND(current->shapes) = (Shape){launch->grid, launch->block, launch->shared_bytes, 1};
}

void tally_begin_launch(const Grid *grid) {
    static Map by_kernel;
    void **slot = map_slot(&by_kernel, (uintptr_t)grid->kernel);
    if (!*slot) *slot = *APPEND(tallies.kernels) = zeroed(1, sizeof *current);
    current = *slot;
    current->kernel = grid->kernel;
    early_loads_left = current->launches++ == 0 ? MOST_EARLY_LOADS : 0;
    running = grid;
    demand_begin_launch(grid);
    count_shape(&grid->launch);
    findings_before = finding_count_in_kernels();
    step->threads += grid->block_count * volume(grid->launch.block);
}

void tally_abandon_launch(void) {
    current->has_findings = true;
}

void tally_end_block(void) {
    map_clear(&loaded_early);
    early_loads_left = 0;
}

static void add_last_launch(bool sampled) {
    for (size_t i = 0; i < current->sites.count; i++) {
        Site *site = current->sites.items[i];
        counts_add(&site->counts, &site->in_last_launch, 1);
        counts_add(&step->counts, &site->in_last_launch, 1);
    }
    estimate_add(&current->estimate, &current->of_last_launch);
    estimate_add(&step->estimate, &current->of_last_launch);
    tally_total_us += current->of_last_launch.us;
    const bool has_findings = finding_count_in_kernels() != findings_before;
    current->sampled |= sampled;
    current->has_findings |= has_findings;
    step->sampled |= sampled;
    step->has_findings |= has_findings;
}

void tally_end_launch(bool sampled) {
    Counts launch = {0};
    for (size_t i = 0; i < current->sites.count; i++) {
        Site *site = current->sites.items[i];
        counts_add(&site->needed, &site->needless, site->is_chance);
        site->needed.of[SPANNED_BYTES] = site->end - site->lowest;
        counts_add(&launch, &site->needed, 1);
        site->in_last_launch = site->needed;
        site->needed = site->needless = (Counts){0};
        site->is_chance = false;
        site->lowest = site->end = 0;
    }
    current->of_last_launch = demand_end_launch(&launch);
    add_last_launch(sampled);
}

void tally_repeat_launch(void) {
    add_last_launch(true);
}

Site *tally_site(uint64_t key, const void *code, const CallStack *stack) {
    void **slot = map_slot(&current->by_key, key | 1);
    Site *site = *slot;
    if (!site) {
        site = *slot = *APPEND(current->sites) = zeroed(1, sizeof *site);
        site->calls[0] = code;
        size_t count = 1;
        for (const Frame *frame = stack ? stack->top : NULL;
             frame && frame > stack->frames && count < SITE_CALLS; frame--)
            if (!frame->is_loop) site->calls[count++] = frame->code;
    }
    return site;
}

// An allocation has no name, so it takes that of the nearest pointer into it that the kernel got.
static void name_array(WorstRequest *worst, const Region *region, uintptr_t address) {
    const char *name = region->name ?: "", *next = running->parameter_names ?: "";
    size_t length = strchr(name, ' ') ? 0 : strlen(name);
    uintptr_t nearest = region->name ? UINTPTR_MAX : (uintptr_t)region->base;
    for (unsigned i = 0; i < running->kernel->parameter_count && *next; i++) {
        const uintptr_t pointer =
            running->kernel->parameters[i].target.bytes ? *(uintptr_t *)running->arguments[i] : 0;
        if (pointer >= nearest && pointer <= address && !(pointer == nearest && length)) {
            nearest = pointer;
            name = next;
            length = strcspn(next, " ");
        }
        next += strcspn(next, " ") + 1;
    }
    snprintf(worst->array, sizeof worst->array, "%.*s", (int)length, name);
}

static void keep_as_worst(WorstRequest *worst, const MergedRequest *merged, uint64_t waste) {
    const Request *request = &merged->request;
    const Region *region = merged->how.region;
    *worst = (WorstRequest){.request = *request, .waste = waste};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        uint64_t *value = &worst->request.values[lane];
        *value = request->lanes >> lane & 1 ? *value - (region ? (uintptr_t)region->base : 0) : 0;
    }
    if (!region) return;
    worst->element = region->element;
    worst->row_bytes = region->row_bytes;
    name_array(worst, region, request->values[__builtin_ctz(request->lanes)]);
}

static void add_load(Site *site, Counts *counts, const Request *request, uint64_t weight) {
    FOR_EACH_LANE (lane, request->lanes) {
        if (!site->end || request->values[lane] < site->lowest)
            site->lowest = request->values[lane];
        site->end = GREATER(site->end, request->values[lane] + request->bytes);
        counts->of[LOADED_BYTES] += weight * request->bytes;
        if (!early_loads_left) continue;
        void **seen = map_slot(&loaded_early, hash_mix((uintptr_t)site, request->values[lane]) | 1);
        early_loads_left--;
        site->early_loads++;
        site->early_repeats += *seen != NULL;
        *seen = site;
    }
}

void tally_add(const MergedRequest *merged) {
    Site *site = merged->site;
    const Request *request = &merged->request;
    const uint64_t weight = merged->how.weight;
    Counts *counts = merged->is_needless ? &site->needless : &site->needed;
    const uint64_t branches = counts->of[BRANCHES],
                   waste = counts_add_request(counts, request, weight);
    if (!request->is_loop || merged->how.unrolling != EMU_UNROLLED)
        counts->of[BRANCH_COST] +=
            (counts->of[BRANCHES] - branches) /
            (request->is_loop && merged->how.unrolling ? PARTIAL_UNROLLING : 1);
    if (request->kind == GLOBAL_LOADS) add_load(site, counts, request, weight);
    if (request->kind == GLOBAL_STORES && merged->is_repeated_store)
        counts->of[REPEATED_STORES] += weight;
    demand_add_access(counts, request, &merged->how);
    for (size_t i = 0; counter_at(i); i++)
        counts->of[FIRST_REGISTERED + i] += weight * counter_at(i)->count(request);
    site->is_chance |= !merged->is_needless && !merged->in_first_iteration;
    if (!site->worst.request.lanes || waste > site->worst.waste)
        keep_as_worst(&site->worst, merged, waste);
}

void tally_barrier(EmuSite barrier, uint64_t weight) {
    Site *site = tally_site(hash_mix((uintptr_t)barrier.file, barrier.line), NULL, NULL);
    site->line = barrier;
    site->needed.of[BARRIERS] += weight;
}
