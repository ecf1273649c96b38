// ---- persistent
// Even kernels that start early must each end before the next can use its results. Here one kernel
// does the whole token, with a block on each multiprocessor. A block has a share of every matrix's
// rows, and two things reach it:
//
//     weights   by TMA, through a pipeline, a whole layer before they are needed
//     vectors   by mail, from all the other blocks, as soon as those have them
#pragma once

#include "inputs.cuh"

namespace persistent {

enum { STAGES = 5 };

struct Token {
    const Step *steps;
    int id, position, mail_count;
    float *mail, *next_mail, *logits;
    Matrix tokens, positions;
    Shape shape;
};

struct Room {
    __align__(128) char stages[STAGES][PIECE_BYTES];
    MBarrier full[STAGES];
    Step steps[4 * MOST_LAYERS + 1];
    Inputs inputs;
    float x[WORKERS]; // this block's rows of the vector that every layer adds to
    float sums[2][8][WARPS];
};

// Where a thread sits in a piece. The warps of a group span a row together.
struct Seat {
    int columns, span, group, column;

    __device__ explicit Seat(int of_matrix)
        : columns(of_matrix), span(span_of(columns)), group(threadIdx.x / 32 / span),
          column((threadIdx.x / 32 % span * 32 + threadIdx.x % 32) * 8) {}
};

enum Kind { QKV, PROJECT, EXPAND, CONTRACT, LOGITS };

template <typename Weight> struct Worker {
    static constexpr int ROWS = 12 / sizeof(Weight), FETCHER = WORKERS - 32;
    Room &room;
    const Token &token;
    const Seat narrow = Seat(token.shape.width), wide = Seat(token.shape.hidden);
    const int head_width = token.shape.width / token.shape.heads;
    const int own_head = threadIdx.x * 4 / head_width;
    int stage = 0, phase = 0, turn = 0;  // of the piece that is multiplied next
    int next_step = 0, fetched_rows = 0; // and of the one that is fetched next

    DEVICE_INLINE void fetch(int into) {
        for (; next_step <= 4 * token.shape.layers; next_step++, fetched_rows = 0) {
            const Step &step = room.steps[next_step];
            const int top = step.first + fetched_rows, count = min(step.piece_rows, step.end - top);
            if (count <= 0) continue;
            room.full[into].arrive_and_expect(count * step.row_bytes);
            tma_load_once(room.stages[into], step.weights + (size_t)top * step.row_bytes,
                          count * step.row_bytes, room.full[into]);
            fetched_rows += count;
            return;
        }
    }

    // The last blocks do this, since they have the fewest rows.
    DEVICE_INLINE void attend(const Step &step) {
        const int parts = token.shape.heads * SPLITS;
        for (int part = gridDim.x - 1 - blockIdx.x; part < parts; part += gridDim.x) {
            const int left = part / SPLITS * head_width;
            attend_to_part(room.inputs, token.mail + step.in + left,
                           {step.cache.keys + left, step.cache.values + left}, part % SPLITS,
                           token.position, head_width, token.shape.width);
            post_part(room.inputs, token.mail + step.parts + part * PART);
        }
    }

    template <Kind KIND> DEVICE_INLINE Eight input(const Step &step, Seat seat) {
        if (KIND == CONTRACT)
            gather_as_it_is(room.inputs, token.mail + step.in, seat.columns);
        else if (KIND != PROJECT)
            gather_normed(room.inputs, token.mail + step.in, step.norm, token.shape);
        else if (own_head < token.shape.heads)
            gather_joined(room.inputs, token.mail + step.parts + own_head * SPLITS * PART,
                          threadIdx.x * 4 - own_head * head_width);
        __syncthreads();
        return load_if<Eight>(seat.column < seat.columns, &room.inputs.x[seat.column / 4]);
    }

    // This comes before the wait for the input, when the block has nothing else to do.
    DEVICE_INLINE void unpack(Eight *weights, Seat seat, int count) {
        room.full[stage].wait(phase);
        const Weight *piece = reinterpret_cast<const Weight *>(room.stages[stage]);
#pragma unroll
        for (int i = 0; i < ROWS; i++) {
            const int row = seat.group * ROWS + i;
            const auto packed = load_if<Packed<Weight>>(count > row && seat.column < seat.columns,
                                                        &piece[row * seat.columns + seat.column]);
            for (int j = 0; j < 8; j++) {
                weights[i].values[j] = packed.at(j);
                asm volatile("" : "+f"(weights[i].values[j])); // or nvcc would put it off
            }
        }
    }

    DEVICE_INLINE void add_up_in_warp(const Eight *weights, Eight x) {
        float sums[8] = {};
#pragma unroll
        for (int j = 0; j < 8; j++)
            for (int i = 0; i < ROWS; i++)
                sums[i] += weights[i].values[j] * x.values[j];
        fold<4>(sums, 4);
        fold<2>(sums, 2);
        fold<1>(sums, 1);
        for (int gap = 8; gap < 32; gap *= 2)
            sums[0] += __shfl_xor_sync(~0u, sums[0], gap);
        if (threadIdx.x % 32 < 8) room.sums[turn % 2][threadIdx.x % 32][threadIdx.x / 32] = sums[0];
    }

    template <Kind KIND> DEVICE_INLINE void linear(const Step &step) {
        constexpr bool ADDS = KIND == PROJECT || KIND == CONTRACT;
        const Seat seat = KIND == CONTRACT ? wide : narrow;
        const int first = step.first, end = step.end, piece_rows = step.piece_rows;
        Eight x = {}, weights[ROWS];
        for (int top = first; top < end; top += piece_rows, turn++) {
            const int count = min(piece_rows, end - top), row = top + threadIdx.x;
            const bool has_output = (int)threadIdx.x < count;
            float sum = KIND != LOGITS && has_output ? step.bias[row] : 0;
            float *to = (KIND == LOGITS ? token.logits : token.mail + step.out) + row;
            unpack(weights, seat, count);
            // The last piece's stage is refilled only now, so that its posts were not held up.
            if (turn > 0 && threadIdx.x == FETCHER) fetch(stage == 0 ? STAGES - 1 : stage - 1);
            if (top == first) x = input<KIND>(step, seat);
            if (seat.group * ROWS < count) add_up_in_warp(weights, x);
            __syncthreads();
            if (has_output) {
                const float *of_warps =
                    &room.sums[turn % 2][threadIdx.x % ROWS][threadIdx.x / ROWS * seat.span];
#pragma unroll
                for (int warp = 0; warp < (KIND == CONTRACT ? WARPS : 4); warp++)
                    if (warp < seat.span) sum += of_warps[warp];
                if (ADDS) sum = room.x[row - first] += sum;
                if (KIND == EXPAND) sum = quick_gelu_of(sum);
                if (KIND == LOGITS)
                    *to = sum;
                else
                    post(to, sum);
            }
            if (++stage == STAGES) stage = 0, phase ^= 1;
        }
    }
};

template <typename Weight>
static __global__ void __launch_bounds__(WORKERS, 1)
    run_token(const __grid_constant__ Token token) {
    Room &room = shared_memory<Room>();
    const Shape s = token.shape;
    const int own = threadIdx.x, blocks = gridDim.x;
    if (own <= 4 * s.layers) {
        Step step = token.steps[own];
        const int each = (step.end + blocks - 1) / blocks;
        step.first = blockIdx.x * each;
        step.end = min(step.end, step.first + each);
        room.steps[own] = step;
    }
    const int each = (s.width + blocks - 1) / blocks, row = blockIdx.x * each + own;
    if (own < each && s.width > row) {
        room.x[own] = token.tokens.at(token.id, row) + token.positions.at(token.position, row);
        post(&token.mail[row], room.x[own]);
    }
    Worker<Weight> worker = {room, token};
    for (int i = 0; own == worker.FETCHER && i < STAGES; i++)
        room.full[i].init(1);
    __syncthreads();
    for (int i = 0; own == worker.FETCHER && i < STAGES; i++)
        worker.fetch(i);

    const Step *step = room.steps;
    for (int layer = 0; layer < s.layers; layer++, step += 4) {
        worker.template linear<QKV>(step[0]);
        worker.attend(step[1]);
        worker.template linear<PROJECT>(step[1]);
        worker.template linear<EXPAND>(step[2]);
        worker.template linear<CONTRACT>(step[3]);
    }
    worker.template linear<LOGITS>(*step);

    // Slower blocks may still be reading this token's mail. So there are two sets, which take
    // turns.
    for (int i = blockIdx.x * WORKERS + own; i < token.mail_count / 4; i += blocks * WORKERS)
        reinterpret_cast<uint4 *>(token.next_mail)[i] = make_uint4(EMPTY, EMPTY, EMPTY, EMPTY);
}

// Blocks that wait for each other must all be running. A cooperative launch promises that, or
// fails.
static void launch(Job *job) {
    const Model &model = job->model;
    Token token = {job->steps,   job->token,  job->position, job->mail_count, job->mail[0],
                   job->mail[1], job->logits, model.tokens,  model.positions, model.shape};
    const auto kernel = model.tokens.is_bfloat16 ? run_token<bf16> : run_token<float>;
    const int blocks = min(job->multiprocessors, (pieces_in_a_layer(model) + 1) / 2);
    void *arguments[] = {&token};
    HANDLE_ERROR(cudaLaunchCooperativeKernel((const void *)kernel, blocks, WORKERS, arguments,
                                             allow_shared_memory<Room>(kernel), 0));
    std::swap(job->mail[0], job->mail[1]);
}

} // namespace persistent
