// The steps in mixed precision. The model is the same. Only the kernels that it calls differ.
#pragma once

#include "layouts.cuh"
#include "model.cuh"

// ---- The products

static void multiply_copies(const Workshop<bf16> &w, Product<bf16> p, bf16 *c) {
    const size_t pitch = (size_t)blocks_for(p.k, CHUNK) * CHUNK;
    tensor_cores::Job job = {
        p.a.is_turned ? turned(p.a.values, p.k, p.m, w.a_copy, pitch) : p.a.values,
        p.b.is_turned ? turned(p.b.values, p.k, p.n, w.b_copy, pitch) : p.b.values,
        c,
        {p.m, p.n, p.k, pitch},
        w.generation,
        w.multiprocessors,
        0};
    (w.generation == HOPPER ? tensor_cores::hopper::launch_epilogue
                            : tensor_cores::gemm::launch_interleaved)(&job);
}

static void multiply(const Workshop<bf16> &w, Product<bf16> p, Epilogue<bf16> e) {
    e.rows = p.m, e.columns = p.n;
    if (w.ways.fuses_epilogues) return layouts::multiply(p, e, w.multiprocessors);
    if (w.ways.turns_in_gemm)
        layouts::multiply(p, {e.out, ONLY_STORE, NULL, NULL, p.m, p.n}, w.multiprocessors);
    else
        multiply_copies(w, p, e.out);
    run_on_its_own(e);
}

static void add_product(const Workshop<bf16> &w, Product<bf16> p, float *gradient) {
    (w.ways.turns_in_gemm ? layouts::add_product : add_product_of_copies<bf16>)(w, p, gradient);
}

// ---- The other layers

static const bf16 *weights_at(const Model<bf16> &m, size_t start) {
    return &m.parameters.rounded[start];
}

static void run_backward(backward::Tensors t, const Workshop<bf16> &w) {
    backward::Job job = {t, w.parts, w.multiprocessors};
    backward::launch_tuned(&job);
}

static void attend_forward(const Model<bf16> &m, const Kept<bf16> &kept) {
    attention::Job job = {attention_tensors(m, kept).forward, attention_sizes(m), NULL,
                          m.workshop.generation, m.workshop.multiprocessors};
    attention::launch_tuned(&job);
}

static void attend_backward(const Model<bf16> &m, const Kept<bf16> &kept) {
    attention_backward::Job job = {attention_tensors(m, kept), attention_sizes(m), NULL, NULL,
                                   m.workshop.generation};
    attention_backward::launch_tuned(&job);
}

// ---- The steps

static void take_step_in_bfloat16(Job *job, Ways ways) {
    job->bfloat16s.workshop.ways = ways;
    take_step(job->bfloat16s, job->optimiser);
}

static void launch_bfloat16(Job *job) {
    take_step_in_bfloat16(job, {false, false, false});
}

static void launch_layouts(Job *job) {
    take_step_in_bfloat16(job, {true, false, false});
}

static void launch_epilogues(Job *job) {
    take_step_in_bfloat16(job, {true, true, false});
}

static void launch_classifier(Job *job) {
    take_step_in_bfloat16(job, {true, true, true});
}

static void launch_tuned(Job *job) {
    if (!job->bfloat16s.layout) return launch_float(job);
    const bool is_hopper = job->bfloat16s.workshop.generation == HOPPER;
    take_step_in_bfloat16(job, {is_hopper, is_hopper, true});
}
