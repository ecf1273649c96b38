// How the persistent kernel divides the model. Each head has a group of eight blocks, which takes
// some rows of qkv and of expand, and the matching columns of project and of contract.
// megakernel.md draws it.
#pragma once

#include "common/arrays.cuh"
#include "fused.cuh"

namespace persistent {

// The limits are the sizes of the 124M model. A smaller one is padded with zeros.
enum { GROUP = 8, MOST_HEADS = 12, MOST_LAYERS = 12, WIDEST_X = 768, HIDDEN_OF_GROUP = 256 };

static bool is_within_limits(Shape s) {
    return s.heads <= MOST_HEADS && s.layers <= MOST_LAYERS && s.width <= WIDEST_X &&
           s.hidden <= s.heads * HIDDEN_OF_GROUP && s.hidden % (s.heads * GROUP) == 0;
}

// A warp has a tile of 32 rows and 64 columns, which is 8 fragments for each lane.
enum { WARPS = 12, WORKERS = 32 * WARPS, TILE_ROWS = 32, TILE_COLUMNS = 64, FRAGMENTS = 8 };

struct __align__(16) WarpTile {
    Fragment fragments[FRAGMENTS][32];
};

// A block's share of one matrix.
struct Piece {
    float bias[WIDEST_X / GROUP];
    WarpTile tiles[WARPS];
};

enum Kind { QKV, PROJECT, EXPAND, CONTRACT, LOGITS };

static constexpr __host__ __device__ bool is_cut_by_columns(Kind kind) {
    return kind == PROJECT || kind == CONTRACT;
}

static constexpr __host__ __device__ int tiles_across(Kind kind) {
    if (kind == PROJECT) return WIDEST_HEAD / TILE_COLUMNS;
    return (kind == CONTRACT ? HIDDEN_OF_GROUP : WIDEST_X) / TILE_COLUMNS;
}

static constexpr __host__ __device__ int tiles_down(Kind kind) {
    return is_cut_by_columns(kind) ? WIDEST_X / GROUP / TILE_ROWS : 1;
}

// The part of a matrix that a block's piece holds.
struct Cut {
    Matrix matrix;
    Kind kind;
    Shape shape;

    // The matrix's row for row i of the piece. The sums of any rows to spare are never used.
    __device__ int row(int i) const {
        if (kind == LOGITS) return blockIdx.x * TILE_ROWS + i;
        if (kind == QKV) // 8 rows are for Q, 8 for K and 8 for V
            return i / 8 * shape.width + blockIdx.x * (shape.width / gridDim.x) + i % 8;
        const int blocks = kind == EXPAND ? shape.heads * GROUP : GROUP;
        return blockIdx.x % blocks * (matrix.rows / blocks) + i;
    }

    __device__ float weight(int i, int column) const {
        const int columns = matrix.columns / (is_cut_by_columns(kind) ? shape.heads : 1);
        const int left = is_cut_by_columns(kind) ? blockIdx.x / GROUP * columns : 0;
        return row(i) < matrix.rows && column < columns ? matrix.at(row(i), left + column) : 0;
    }

    // Of the terms of a sum, only the first group's has it.
    __device__ float bias(int i) const {
        const bool is_added = matrix.bias && (!is_cut_by_columns(kind) || blockIdx.x < GROUP);
        return is_added && row(i) < matrix.rows ? matrix.bias[row(i)] : 0;
    }
};

// This runs once, before the first token. Floats are rounded to bfloat16s.
static __global__ void pack(Cut cut, Piece *pieces) {
    Piece &piece = pieces[blockIdx.x];
    const int warp = threadIdx.x / 32, across = tiles_across(cut.kind);
    if (threadIdx.x < WIDEST_X / GROUP) piece.bias[threadIdx.x] = cut.bias(threadIdx.x);
    for (int f = 0; f < FRAGMENTS; f++) {
        const int top = warp / across * TILE_ROWS + f / 4 * 16;
        const int left = warp % across * TILE_COLUMNS + f % 4 * 16;
        for (int i = 0; i < 4; i++) {
            const int row = top + row_of_sum(i % 2 * 2), column = left + column_of_sum(i / 2, 0);
            piece.tiles[warp].fragments[f][lane_index()].pairs[i] =
                pair_of(cut.weight(row, column), cut.weight(row, column + 1));
        }
    }
}

static __host__ __device__ int count_pieces(Shape s) {
    return 4 * s.layers * s.heads * GROUP + (s.vocabulary + TILE_ROWS - 1) / TILE_ROWS;
}

// All the pieces, in the order of their use. They are dealt out to the blocks like cards.
static const Piece *pack_model(const Model &model, DeviceArrays &device) {
    const Shape s = model.shape;
    Piece *const pieces = device.room_for<Piece>(count_pieces(s)), *next = pieces;
    const auto add = [&](Matrix matrix, Kind kind, int count) {
        pack<<<count, WORKERS>>>({matrix, kind, s}, next);
        HANDLE_ERROR(cudaGetLastError());
        next += count;
    };
    for (const Layer &layer : model.layers) {
        add(layer.qkv, QKV, s.heads * GROUP);
        add(layer.project, PROJECT, s.heads * GROUP);
        add(layer.expand, EXPAND, s.heads * GROUP);
        add(layer.contract, CONTRACT, s.heads * GROUP);
    }
    add(model.tokens, LOGITS, blocks_for(s.vocabulary, TILE_ROWS));
    return pieces;
}

} // namespace persistent
