// Chooses among the other steps, for the card and the shape.
#pragma once

#include "persistent.cuh"
#include "split.cuh"

namespace hopper {

// ---- tuned
// Whichever of `epilogue` and `split` should be faster, with whichever tile.

enum { CLUSTER = 2 };

static unsigned rounds_with(int columns, const Job *job) {
    const Sizes s = job->sizes;
    return blocks_for((size_t)blocks_for(s.m, CLUSTER * BM) * blocks_for(s.n, columns),
                      job->multiprocessors / CLUSTER);
}

// It starts and stores only once while the tensor cores stand idle.
template <int COLUMNS> static split_k::Plan plan_for_clusters(const Job *job) {
    const double turns = (double)rounds_with(COLUMNS, job) * turns_of(job->sizes);
    return {turns * split_k::time_of_turn(BM, COLUMNS) + split_k::time_of_ends(BM, COLUMNS),
            launch_overlapped<COLUMNS>, 1};
}

// A narrower tile fetches more for each product, so it pays only if it needs no more rounds.
static void launch_best_plan(Job *job) {
    const bool is_narrow = rounds_with(192, job) == rounds_with(BN, job);
    const split_k::Plan plan =
        faster(is_narrow ? plan_for_clusters<192>(job) : plan_for_clusters<BN>(job),
               split_k::best_plan(job, split_k::MOST_SPLITS));
    plan.launch(job, plan.splits);
}

} // namespace hopper

static void launch_tuned(Job *job) {
    switch (job->generation) {
    case HOPPER: return hopper::launch_best_plan(job);
    case AMPERE: return gemm::launch_mma(job);
    case TURING: return gemm::launch_wmma(job);
    }
}
