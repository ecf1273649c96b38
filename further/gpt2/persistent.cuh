// One kernel for the whole token, and its three steps. Advanced: megakernel.md is its lesson.
#pragma once

#include <algorithm>

#include "worker.cuh"

namespace persistent {

template <typename Group, bool IS_PACED>
static __global__ void __launch_bounds__(WORKERS, 1)
    run_token(const __grid_constant__ Token token) {
    Room &room = shared_memory<Room>();
    if (threadIdx.x == 0) {
        for (MBarrier &barrier : room.full)
            barrier.init(1);
        for (MBarrier &barrier : room.inbox.has_come)
            barrier.init(1);
    }
    __syncthreads();
    Worker<Group, IS_PACED> worker = {room, token, {room.inbox, token.mail}};
    worker.run();

    // Slower blocks may still be reading this token's mail. So two sets take turns.
    const int used = worker.group.page - token.mail;
    for (int i = blockIdx.x * WORKERS + threadIdx.x; i < used / 4; i += gridDim.x * WORKERS)
        reinterpret_cast<uint4 *>(token.next_mail)[i] = make_uint4(EMPTY, EMPTY, EMPTY, EMPTY);
}

// Blocks that wait for each other must all be running. A cooperative launch promises that, or
// fails.
struct Launch {
    cudaLaunchAttribute attributes[2] = {};
    cudaLaunchConfig_t how;

    Launch(void (*kernel)(Token), Shape s, bool in_clusters) {
        attributes[0].id = cudaLaunchAttributeCooperative;
        attributes[0].val.cooperative = true;
        attributes[1].id = cudaLaunchAttributeClusterDimension;
        attributes[1].val.clusterDim = {GROUP, 1, 1};
        const size_t bytes = allow_shared_memory<Room>(kernel);
        how = {s.heads * GROUP, WORKERS, bytes, NULL, attributes, in_clusters ? 2u : 1u};
    }
};

static const char *const LIMITS =
    "it needs a model no larger than the 124M one, and 8 multiprocessors for each head";

// On a Hopper.
static bool can_run(Shape s) {
    if (!is_within_limits(s)) return false;
    const Launch launch(run_token<InCluster, true>, s, true);
    int clusters;
    HANDLE_ERROR(
        cudaOccupancyMaxActiveClusters(&clusters, run_token<InCluster, true>, &launch.how));
    return clusters >= s.heads;
}

static void prepare(Job *job) {
    const size_t places = (size_t)(MOST_PAGES_IN_A_LAYER * job->model.shape.layers + 2) * PAGE;
    job->pieces = pack_model(job->model, *job->of_text);
    for (float *&mail : job->mail) {
        mail = job->of_text->room_for<float>(places);
        HANDLE_ERROR(cudaMemset(mail, 0xFF, places * sizeof(float)));
    }
}

template <typename Group, bool IS_PACED> static void launch(Job *job) {
    if (!job->pieces) prepare(job);
    const Model &model = job->model;
    Token token = {model.shape,
                   job->token,
                   job->position,
                   job->pieces,
                   job->mail[0],
                   job->mail[1],
                   job->logits,
                   model.tokens,
                   model.positions,
                   {},
                   {}};
    Norm *norm = token.norms;
    for (const Layer &layer : model.layers)
        *norm++ = layer.attention_norm, *norm++ = layer.mlp_norm;
    *norm = model.last_norm;
    std::copy(job->caches.begin(), job->caches.end(), token.caches);

    const Launch launch(run_token<Group, IS_PACED>, model.shape, Group::IS_CLUSTER);
    HANDLE_ERROR(cudaLaunchKernelEx(&launch.how, run_token<Group, IS_PACED>, token));
    std::swap(job->mail[0], job->mail[1]);
}

} // namespace persistent

// ---- persistent
// Even kernels that start early must each end before the next can use its results.

static void launch_persistent(Job *job) {
    persistent::launch<persistent::ByMail, false>(job);
}

// ---- clusters
// Five of a layer's seven exchanges stay within a group, and need not go to the L2 cache at all.

static void launch_clusters(Job *job) {
    persistent::launch<persistent::InCluster, false>(job);
}

// ---- paced
// The other two queue behind the weights that have just been asked for. So those are asked for only
// when such an exchange has ended.

static void launch_paced(Job *job) {
    persistent::launch<persistent::InCluster, true>(job);
}
