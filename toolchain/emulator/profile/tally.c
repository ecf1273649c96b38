#include "tally.h"

#include <string.h>

#include "counter.h"

enum { MOST_SHAPES = 64 };

Tallies tallies;
uint64_t tally_weight;

static KernelTally *current;
static StepTally no_step, *step = &no_step;
static ARRAY_OF(Site *) in_launch;
static unsigned long findings_before;

void emu_profile_step(const char *name) {
    step = name && emu_settings.profile ? APPEND(tallies.steps) : &no_step;
    step->name = name;
}

static void count_shape(const EmuLaunch *launch) {
    for (Shape *shape = current->shapes.items;
         shape < current->shapes.items + current->shapes.count; shape++) {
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
    current->launches++;
    count_shape(&grid->launch);
    findings_before = finding_count_in_kernels();
    step->threads += grid->block_count * volume(grid->launch.block);
}

void tally_end_launch(bool sampled) {
    for (size_t i = 0; i < in_launch.count; i++) {
        Site *site = in_launch.items[i];
        counts_add(&site->needed, &site->needless, site->is_chance);
        counts_add(&site->counts, &site->needed, 1);
        counts_add(&step->counts, &site->needed, 1);
        site->needed = site->needless = (Counts){0};
        site->is_chance = site->is_listed = false;
    }
    in_launch.count = 0;
    const bool has_findings = finding_count_in_kernels() != findings_before;
    current->sampled |= sampled;
    current->has_findings |= has_findings;
    step->sampled |= sampled;
    step->has_findings |= has_findings;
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
    if (!site->is_listed) *APPEND(in_launch) = site;
    site->is_listed = true;
    return site;
}

static void keep_as_worst(WorstRequest *worst, const MergedRequest *merged, uint64_t waste) {
    const Request *request = &merged->request;
    *worst =
        (WorstRequest){*request, waste, merged->region ? merged->region->element : (EmuType){0}};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        uint64_t *value = &worst->request.values[lane];
        *value = !(request->lanes >> lane & 1) ? 0
                 : merged->region              ? *value - (uintptr_t)merged->region->base
                                               : *value;
    }
}

void tally_add(const MergedRequest *merged) {
    Site *site = merged->site;
    Counts *counts = merged->is_needless ? &site->needless : &site->needed;
    const uint64_t waste = counts_add_request(counts, &merged->request, tally_weight);
    for (size_t i = 0; counter_at(i); i++)
        counts->of[FIRST_REGISTERED + i] += tally_weight * counter_at(i)->count(&merged->request);
    site->is_chance |= !merged->is_needless && !merged->in_first_iteration;
    if (!site->worst.request.lanes || waste > site->worst.waste)
        keep_as_worst(&site->worst, merged, waste);
}

void tally_barrier(EmuSite barrier) {
    Site *site = tally_site(hash_mix((uintptr_t)barrier.file, barrier.line), NULL, NULL);
    site->line = barrier;
    site->needed.of[BARRIERS] += tally_weight;
}
