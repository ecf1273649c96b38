// The steps that run the kernels of fused.cuh, which differ in how those are launched.
#pragma once

#include "fused.cuh"
#include "persistent.cuh"

struct Launcher {
    cudaStream_t stream;
    bool overlaps;

    template <typename Kernel, typename... Arguments>
    void launch(Kernel kernel, dim3 blocks, int threads, size_t shared_bytes,
                Arguments... arguments) const {
        cudaLaunchAttribute dependent = dependent_launch();
        const cudaLaunchConfig_t how = {blocks, dim3(threads), shared_bytes,
                                        stream, &dependent,    overlaps ? 1u : 0u};
        HANDLE_ERROR(cudaLaunchKernelEx(&how, kernel, arguments...));
    }

    template <typename Input>
    void linear(Matrix matrix, Input input, Ending ending, float *out) const {
        const int rows = matrix.is_bfloat16 ? ROWS_OF<bf16> : ROWS_OF<float>;
        const int threads = 32 * blocks_for(matrix.columns, 32 * 8);
        launch(matrix.is_bfloat16 ? linear_fused<bf16, Input> : linear_fused<float, Input>,
               blocks_for(matrix.rows, rows), threads, sizeof(float) * threads * rows, matrix,
               input, ending, out);
    }
};

// ---- fused
// A kernel's launch costs more than a norm, a GELU or an addition does. So each of those joins the
// linear layer beside it.

static void run_fused(Job *job, Launcher launcher) {
    const Model &model = job->model;
    const Shape s = model.shape;
    embed_at<<<blocks_for(s.width, THREADS), THREADS, 0, launcher.stream>>>(
        model.tokens, model.positions, job->text, job->device_position, job->x);
    for (int i = 0; i < s.layers; i++) {
        const Layer &layer = model.layers[i];
        launcher.linear(layer.qkv, Normed{job->x, layer.attention_norm, s.epsilon}, STORE,
                        job->qkv);
        launcher.launch(attend_in_parts, dim3(s.heads, SPLITS), TEAMS * TEAM, 0, job->qkv,
                        job->caches[i], job->device_position, job->partials, s);
        launcher.linear(layer.project, Joined{job->partials, s.width / s.heads}, ADD, job->x);
        launcher.linear(layer.expand, Normed{job->x, layer.mlp_norm, s.epsilon}, GELU, job->hidden);
        launcher.linear(layer.contract, AsItIs{job->hidden}, ADD, job->x);
    }
    launcher.linear(model.tokens, Normed{job->x, model.last_norm, s.epsilon}, STORE, job->logits);
}

static void launch_fused(Job *job) {
    run_fused(job, {0, false});
}

// ---- graph
// The launches are recorded once, and then replayed by one call. Their arguments are recorded too,
// which is why these kernels read the position from memory.

static void replay(Job *job, bool overlaps) {
    if (!job->graph) {
        cudaStream_t stream;
        cudaGraph_t recording;
        HANDLE_ERROR(cudaStreamCreate(&stream));
        HANDLE_ERROR(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        run_fused(job, {stream, overlaps});
        HANDLE_ERROR(cudaStreamEndCapture(stream, &recording));
        HANDLE_ERROR(cudaGraphInstantiateWithFlags(&job->graph, recording, 0));
        HANDLE_ERROR(cudaGraphDestroy(recording));
        HANDLE_ERROR(cudaStreamDestroy(stream));
    }
    HANDLE_ERROR(cudaGraphLaunch(job->graph, 0));
}

static void launch_graph(Job *job) {
    replay(job, false);
}

// ---- dependent
// A kernel's weights do not depend on the kernel before it. With Hopper's programmatic dependent
// launch it starts early and loads them, and only then waits for its input.

static void launch_dependent(Job *job) {
    if (CUDART_VERSION < 12030) // whose graphs cannot record an early start
        run_fused(job, {0, true});
    else
        replay(job, true);
}

// ---- tuned
// The one kernel would round weights that are floats.

static void launch_tuned(Job *job) {
    const Model &model = job->model;
    if (!job->is_hopper)
        launch_graph(job);
    else if (job->pieces || (model.tokens.is_bfloat16 && persistent::can_run(model.shape)))
        launch_paced(job);
    else
        launch_dependent(job);
}
