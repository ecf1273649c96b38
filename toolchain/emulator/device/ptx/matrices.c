// A warp's matrix instructions: ldmatrix, stmatrix, movmatrix and mma.
#include "fragments.h"

// ---- Moving 8x8 matrices of 16-bit elements. Each of the first 8, 16 or 32 lanes names one row.

typedef struct Move {
    Collective collective;
    const Call *call;
    uint16_t row[8], pairs[4][2];
} Move;

static void rearrange(Collective *const lanes[WARP_SIZE], bool loads) {
    const Call *call = ((const Move *)lanes[0])->call;
    for (unsigned matrix = 0; matrix < call->mnemonic->count; matrix++) {
        for (unsigned i = 0; i < 64; i++) {
            const unsigned row = HAS(trans) ? i % 8 : i / 8, column = HAS(trans) ? i / 8 : i % 8;
            uint16_t *in_row = &((Move *)lanes[8 * matrix + row])->row[column],
                     *in_register = &((Move *)lanes[i / 2])->pairs[matrix][i % 2];
            *(loads ? in_register : in_row) = *(loads ? in_row : in_register);
        }
    }
}

static void rows_to_registers(Collective *const lanes[WARP_SIZE], unsigned group) {
    (void)group;
    rearrange(lanes, true);
}

static void registers_to_rows(Collective *const lanes[WARP_SIZE], unsigned group) {
    (void)group;
    rearrange(lanes, false);
}

// Null for a lane that names none.
static char *own_row(const Call *call, unsigned operand, AccessKind kind) {
    if (own_thread() % WARP_SIZE >= 8 * call->mnemonic->count) return NULL;
    require_alignment(call, "The address of each row", OPERAND(operand), 16);
    char *row = pointer_for(OPERAND(operand), HAS(shared));
    ANNOUNCE_IN(emu_block, matrix_row_named, HAS(trans));
    call_touches(call, BY_PTX, row, 16, kind);
    return row;
}

void ptx_load_matrices(Call *call) {
    Move move = {.collective = {rows_to_registers, true}, .call = call};
    fragment_require(call, 0, TYPE(0), 64 * call->mnemonic->count);
    const char *row = own_row(call, 1, ACCESS_READ);
    if (row) memcpy(move.row, row, sizeof move.row);
    call_with_warp(call, &move.collective);
    for (unsigned matrix = 0; matrix < call->mnemonic->count; matrix++)
        call->operands[0][matrix] = move.pairs[matrix][0] | (uint32_t)move.pairs[matrix][1] << 16;
}

void ptx_store_matrices(Call *call) {
    Move move = {.collective = {registers_to_rows, true}, .call = call};
    fragment_require(call, 1, TYPE(0), 64 * call->mnemonic->count);
    for (unsigned matrix = 0; matrix < call->mnemonic->count; matrix++)
        memcpy(move.pairs[matrix], &call->operands[1][matrix], sizeof *move.pairs);
    call_with_warp(call, &move.collective);
    char *row = own_row(call, 0, ACCESS_WRITE);
    if (row) memcpy(row, move.row, sizeof move.row);
}

static void transpose(Collective *const lanes[WARP_SIZE], unsigned group) {
    (void)group;
    for (unsigned i = 0; i < 64; i++) {
        const unsigned from = i % 8 * 8 + i / 8;
        ((Move *)lanes[i / 2])->pairs[1][i % 2] = ((Move *)lanes[from / 2])->pairs[0][from % 2];
    }
}

void ptx_transpose_matrix(Call *call) {
    Move move = {.collective = {transpose, true}, .call = call};
    memcpy(move.pairs[0], &OPERAND(1), sizeof *move.pairs);
    call_with_warp(call, &move.collective);
    OPERAND(0) = move.pairs[1][0] | (uint32_t)move.pairs[1][1] << 16;
}

// ---- D = A B + C

void fragment_require(const Call *call, unsigned operand, Type type, unsigned elements) {
    const unsigned registers = elements / WARP_SIZE / values_in_register(type);
    if (operand_length(call, operand) != registers)
        call_refuse(call, "invalid PTX operand", "Check the shape and the types.",
                    "Operand %u of %s has %u registers, and needs %u.", operand + 1,
                    call->instruction->mnemonic, operand_length(call, operand), registers);
}

// The sum is exact, or nearly, and is rounded once. A GPU drops low bits along the way.
void fragment_multiply(const Call *call, Line *a, Line *b, unsigned lane, const uint64_t *c,
                       Type c_type) {
    const Type type = TYPE(0);
    const unsigned each = values_in_register(type), c_each = values_in_register(c_type),
                   depth = call->mnemonic->k;
    uint64_t *d = call->operands[0], packed = 0;
    for (unsigned i = 0; i < operand_length(call, 0) * each; i++) {
        const double *row = a[lane / 4 + i / 2 % 2 * 8],
                     *column = b[i / 4 * 8 + lane % 4 * 2 + i % 2];
        double sums[4] = {c ? real_of(c[i / c_each], c_type, i % c_each) : 0};
        for (unsigned k = 0; k < depth; k += 4)
            for (unsigned j = 0; j < 4; j++)
                sums[j] += row[k + j] * column[k + j];
        double sum = sums[0] + sums[1] + sums[2] + sums[3];
        if (HAS(satfinite)) sum = (double)clamped((Wide)sum, type);
        packed = (i % each ? packed : 0) | bits_of(sum, type, TO_NEAREST, false)
                                               << i % each * type.bits;
        if (i % each == each - 1) d[i / each] = packed;
    }
}

typedef struct Product {
    Collective collective;
    const Call *call;
} Product;

static void multiply(Collective *const lanes[WARP_SIZE], unsigned group) {
    Line a[16], b[8];
    FOR_EACH_LANE (lane, group) {
        const Call *call = ((const Product *)lanes[lane])->call;
        fragment_spread(a, call->mnemonic->m, TYPE(1), lane, call->operands[1],
                        operand_length(call, 1));
        fragment_spread(b, 8, TYPE(2), lane, call->operands[2], operand_length(call, 2));
    }
    FOR_EACH_LANE (lane, group) {
        const Call *call = ((const Product *)lanes[lane])->call;
        fragment_multiply(call, a, b, lane, call->operands[3], TYPE(3));
    }
}

void ptx_mma(Call *call) {
    const Mnemonic *shape = call->mnemonic;
    fragment_require(call, 0, TYPE(0), shape->m * shape->n);
    fragment_require(call, 1, TYPE(1), shape->m * shape->k);
    fragment_require(call, 2, TYPE(2), shape->k * shape->n);
    fragment_require(call, 3, TYPE(3), shape->m * shape->n);
    ANNOUNCE_IN(emu_block, matrices_multiplied, call->code);
    ANNOUNCE_IN(emu_block, tensor_work, shape->m * shape->n * shape->k, false);
    ANNOUNCE_IN(emu_block, fragments_used, shape->m, shape->k, TYPE(1).bits, call->code);
    Product product = {{multiply, true}, call};
    call_with_warp(call, &product.collective);
}

double emu_dot(const double *a, const double *b, int stride, int count) {
    double sum = 0;
    for (ptrdiff_t i = 0; i < count; i++)
        sum += a[i] * b[i * stride];
    return sum;
}
