// One block's way through a token, in the persistent kernel. Two things reach it:
//
//     weights   by TMA, through a pipeline, most of a layer before they are needed
//     vectors   from the other blocks, as soon as those have them
#pragma once

#include "mail.cuh"
#include "warps.cuh"

namespace persistent {

enum { STAGES = 4 };

struct Token {
    Shape shape;
    int id, position;
    const Piece *pieces;
    float *mail, *next_mail, *logits;
    Matrix tokens, positions;
    Norm norms[2 * MOST_LAYERS + 1];
    Cache caches[MOST_LAYERS];
};

struct Room {
    Piece stages[STAGES];
    MBarrier full[STAGES];
    Inbox inbox;
    Terms terms[WARPS];
    __align__(16) float2 moments[WARPS];
    __align__(16) float sums[2][WARPS * TILE_ROWS], parts[WARPS * PART];
};

// A lane's share of a piece, in its registers.
struct Weights {
    Fragment tile[FRAGMENTS];
    float bias;
};

// Where all the block's warps have a value, each of the first 8 sends it to one block of the group.
template <typename Group, bool IS_PACED> struct Worker {
    Room &room;
    const Token &token;
    Group group;
    const Shape s = token.shape;
    const int own = threadIdx.x, warp = own / 32, lane = own % 32;
    const int head = blockIdx.x / GROUP, rank = blockIdx.x % GROUP, head_width = s.width / s.heads;
    const int own_columns = s.width / GROUP, column = rank * own_columns + own;
    float x = 0;       // that column of the vector that every layer adds to
    unsigned turn = 0; // of the piece that is multiplied next

    // ---- The weights

    DEVICE_INLINE bool has_piece(unsigned of_turn) const {
        return of_turn * gridDim.x + blockIdx.x < (unsigned)count_pieces(s);
    }

    DEVICE_INLINE void fetch(unsigned of_turn) {
        if (lane > 0 || !has_piece(of_turn)) return;
        const bool is_project = of_turn % 4 == PROJECT && of_turn < 4u * s.layers;
        const unsigned bytes =
            sizeof(Piece) - (is_project ? WARPS - tiles_down(PROJECT) : 0) * sizeof(WarpTile);
        MBarrier &full = room.full[of_turn % STAGES];
        full.arrive_and_expect(bytes);
        tma_load_once(&room.stages[of_turn % STAGES],
                      &token.pieces[of_turn * gridDim.x + blockIdx.x], bytes, full);
    }

    DEVICE_INLINE bool has_tile(Kind kind) const {
        return warp < tiles_across(kind) * tiles_down(kind);
    }

    DEVICE_INLINE int own_row(Kind kind) const {
        return own % (tiles_down(kind) * TILE_ROWS);
    }

    // This comes before the wait for the input, when the block has nothing else to do.
    DEVICE_INLINE Weights take_weights(Kind kind) {
        room.full[turn % STAGES].wait(turn / STAGES);
        const Piece &piece = room.stages[turn % STAGES];
        Weights weights = {{}, piece.bias[own_row(kind)]};
        for (int i = 0; has_tile(kind) && i < FRAGMENTS; i++)
            weights.tile[i] = piece.tiles[warp].fragments[i][lane];
        return weights;
    }

    // Returns the sum of own_row(). The barrier also frees the piece's stage.
    DEVICE_INLINE float linear(Kind kind, const Weights &weights, const Factor &input) {
        const int across = tiles_across(kind), top = warp / across * TILE_ROWS;
        float *sums = room.sums[turn % 2], sum = weights.bias;
        if (has_tile(kind))
            multiply(weights.tile, input, &sums[top * across + warp % across], across);
        __syncthreads();
        if (warp == WARPS - 1 && (!IS_PACED || kind == LOGITS)) fetch(turn + STAGES);
        turn++;
#pragma unroll
        for (int i = 0; i < across; i++)
            sum += sums[own_row(kind) * across + i];
        return sum;
    }

    // ---- The all-reduce, which sums the terms of all the groups

    DEVICE_INLINE void post_term(float term) {
        if (own < own_columns) post(&group.page[head * WIDEST_X + column], term);
    }

    // The block sums its own columns of x, and gets the rest from its group.
    DEVICE_INLINE const float *all_of_x(Vector vector, int layer) {
        const float *page = group.page;
        group.page += PAGE;
        if (IS_PACED) __syncthreads(); // every warp has taken this turn's weights
        if (own < own_columns) {
            const int end = turn > 0 ? s.heads * WIDEST_X : 0;
            for (const float term : receive<MOST_HEADS>(&page[column], WIDEST_X, end).values)
                x += term;
#pragma unroll
            for (int receiver = 0; receiver < GROUP; receiver++)
                group.send(receiver, vector, column, x);
        }
        if (IS_PACED && warp < (layer < s.layers ? 2 : 1)) fetch(turn + STAGES - 1 + warp);
        return group.wait_for(vector, s.width, layer);
    }

    DEVICE_INLINE Factor normed_x(Vector vector, int layer) {
        const Norm norm = token.norms[2 * layer + (vector == SECOND_X)];
        const int left = warp * TILE_COLUMNS;
        const float2 gain = pair_in(norm.gain, s.width, left);
        const float2 bias = pair_in(norm.bias, s.width, left);
        const float2 pair = pair_in(all_of_x(vector, layer), s.width, left);
        const float2 of_warp = {sum_of_warp(pair.x + pair.y),
                                sum_of_warp(pair.x * pair.x + pair.y * pair.y)};
        if (lane == 0) room.moments[warp] = of_warp;
        __syncthreads();
        float sum = 0, squares = 0;
#pragma unroll
        for (const float2 moments : room.moments)
            sum += moments.x, squares += moments.y;
        const float share = __fdividef(1, s.width), mean = sum * share;
        const float scale = rsqrtf(squares * share - mean * mean + s.epsilon);
        return factor_of(
            {(pair.x - mean) * scale * gain.x + bias.x, (pair.y - mean) * scale * gain.y + bias.y},
            room.terms[warp]);
    }

    // ---- The two halves of a layer

    DEVICE_INLINE void attend(int layer) {
        const Cache cache = token.caches[layer];
        const int left = head * head_width, each = head_width / GROUP;
        Attention attention = {
            {cache.keys + left, cache.values + left}, token.position, head_width, s.width};
        attention.load_round();

        const Weights qkv = take_weights(QKV);
        const float sum = linear(QKV, qkv, normed_x(FIRST_X, layer));
        if (warp < GROUP && lane < 3 * 8 && lane % 8 < each)
            group.send(warp, OF_HEAD, lane / 8 * head_width + rank * each + lane % 8, sum);

        // The warps' parts are joined in each block, and then the blocks'.
        const Weights project = take_weights(PROJECT);
        const Mixing of_warp = attention.attend(group.wait_for(OF_HEAD, 3 * head_width, layer));
        of_warp.store([&](int i, float value) { room.parts[warp * PART + i] = value; });
        __syncthreads();
        const auto send = [&](int i, float value) {
            group.send(warp, PARTS, rank * PART + i, value);
        };
        if (warp < GROUP) joined<WARPS>(room.parts).store(send);

        const float *parts = group.wait_for(PARTS, GROUP * PART, layer);
        Factor mixed = {};
        if (has_tile(PROJECT)) {
            const Mixing all = joined<GROUP>(parts);
            const float share = __fdividef(1, all.total);
            mixed = factor_of({all.mix.x * share, all.mix.y * share}, room.terms[warp]);
        }
        post_term(linear(PROJECT, project, mixed));
    }

    DEVICE_INLINE void feed_forward(int layer) {
        const int of_group = s.hidden / s.heads, each = of_group / GROUP;
        const Weights expand = take_weights(EXPAND);
        const float sum = linear(EXPAND, expand, normed_x(SECOND_X, layer));
        if (warp < GROUP && lane < each)
            group.send(warp, HIDDEN, rank * each + lane, quick_gelu_of(sum));

        const Weights contract = take_weights(CONTRACT);
        const float2 hidden = pair_in(group.wait_for(HIDDEN, of_group, layer), of_group,
                                      warp % tiles_across(CONTRACT) * TILE_COLUMNS);
        post_term(linear(CONTRACT, contract, factor_of(hidden, room.terms[warp])));
    }

    DEVICE_INLINE void run() {
        if (own < own_columns)
            x = token.tokens.at(token.id, column) + token.positions.at(token.position, column);
        if (WARPS - 1 - warp < STAGES - IS_PACED) fetch(WARPS - 1 - warp);
        if (Group::IS_CLUSTER) sync_cluster(); // the others' mbarriers are set up
        for (int layer = 0; layer < s.layers; layer++) {
            attend(layer);
            feed_forward(layer);
        }
        const Factor input = normed_x(FIRST_X, s.layers);
        for (int row = blockIdx.x * TILE_ROWS + own; has_piece(turn);
             row += gridDim.x * TILE_ROWS) {
            const float logit = linear(LOGITS, take_weights(LOGITS), input);
            if (own < TILE_ROWS && row < s.vocabulary) token.logits[row] = logit;
        }
    }
};

} // namespace persistent
