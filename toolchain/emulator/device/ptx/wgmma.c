// Hopper's wgmma, in which four warps multiply tiles that lie in shared memory. The product is made
// at once, and the checks see to the waiting.
#include "device/threads/scheduler.h"
#include "device/threads/sleep.h"
#include "fragments.h"
#include "state.h"

enum { ROWS = 64, MOST_COLUMNS = 256, PIECE_BYTES = 16, LINE_BYTES = 32 };

static Warpgroup *own_warpgroup(void) {
    return &ptx_state_for_waiting()->warpgroups[own_thread() / WARPGROUP_THREADS];
}

static unsigned own_queue(void) {
    return FIRST_WGMMA_QUEUE + own_thread() / WARPGROUP_THREADS;
}

// ---- Meeting

static _Noreturn void diagnose_absence(const Call *call, unsigned member, const char *where) {
    call_refuse(
        call, "warpgroup operation cannot complete",
        "Run it in all of four warps, of which the first has a number that is a multiple of 4.",
        "All 128 threads of the warpgroup must run this instruction, but thread %u %s.",
        own_thread() / WARPGROUP_THREADS * WARPGROUP_THREADS + member, where);
}

// The last thread of the warpgroup to come runs the instruction for them all.
static void meet(Call *call, Warpgroup *group, void (*run)(Warpgroup *group, const Call *call)) {
    const unsigned phase = group->phase, own = own_thread() % WARPGROUP_THREADS;
    group->calls[own] = call;
    if (++group->arrived == WARPGROUP_THREADS) {
        for (unsigned member = 0; member < WARPGROUP_THREADS; member++) {
            const EmuInstruction *other = group->calls[member]->instruction;
            if (other != call->instruction &&
                strcmp(other->mnemonic, call->instruction->mnemonic) != 0)
                diagnose_absence(call, member,
                                 phrase("is at %s", place_text(at_site(other->site)).text).text);
        }
        run(group, call);
        memset(group->calls, 0, sizeof group->calls);
        group->arrived = 0;
        group->phase++;
        sleep_note_progress();
    }
    while (group->phase == phase) {
        if (!block_sleep(call->instruction->site,
                         group->arrived % WARP_SIZE ? AT_COLLECTIVE : AT_PLAIN_BARRIER))
            continue;
        unsigned member = 0;
        while (group->calls[member])
            member++;
        diagnose_absence(call, member, warp_whereabouts(own_thread() - own + member).text);
    }
}

// ---- Tiles in shared memory

// A descriptor has three counts of 16 bytes, and then how the tile is swizzled.
typedef struct Descriptor {
    unsigned start, leading_offset, stride_offset, base_offset;
    unsigned row_bytes; // of the swizzle, or 16 for none
} Descriptor;

static Descriptor descriptor_of(uint64_t bits) {
    static const unsigned row_bytes[] = {16, 128, 64, 32};
    return (Descriptor){(unsigned)low_bits(bits, 14) * 16, (unsigned)low_bits(bits >> 16, 14) * 16,
                        (unsigned)low_bits(bits >> 32, 14) * 16, (unsigned)low_bits(bits >> 49, 3),
                        row_bytes[bits >> 62]};
}

// A tile is made of boxes of 8 rows. Its rows run along k, unless it is transposed. With no
// swizzle, the two offsets change places in a transposed tile.
static unsigned address_of(Descriptor tile, unsigned row, unsigned byte, bool is_transposed) {
    const bool are_swapped = is_transposed && tile.row_bytes == PIECE_BYTES;
    const unsigned down = are_swapped ? tile.leading_offset : tile.stride_offset,
                   along = are_swapped ? tile.stride_offset : tile.leading_offset,
                   plain = tile.start + row / 8 * down + row % 8 * tile.row_bytes +
                           byte / tile.row_bytes * along + byte % tile.row_bytes,
                   pattern_start = tile.base_offset * 128;
    return in_block(swizzled(plain - pattern_start, tile.row_bytes) + pattern_start,
                    emu_block->rank);
}

static void read_tile(const Call *call, Line *lines, unsigned count, Type type, uint64_t descriptor,
                      bool is_transposed) {
    const Descriptor tile = descriptor_of(descriptor);
    const unsigned size = type.bits / 8, rows = is_transposed ? call->mnemonic->k : count,
                   row_bytes = is_transposed ? count * size : LINE_BYTES;
    for (unsigned row = 0; row < rows; row++) {
        for (unsigned byte = 0; byte < row_bytes; byte += PIECE_BYTES) {
            const void *piece = emu_shared_pointer(address_of(tile, row, byte, is_transposed));
            call_touches(call, BY_ASYNC_UNIT, piece, PIECE_BYTES, ACCESS_ASYNC_READ);
            ANNOUNCE_IN(emu_block, async_read_issued, own_queue(), piece, PIECE_BYTES, call->code);
            uint32_t words[PIECE_BYTES / 4];
            memcpy(words, piece, sizeof words);
            for (unsigned i = 0, at = byte / size; i < PIECE_BYTES / size; i++, at++)
                *(is_transposed ? &lines[at][row] : &lines[row][at]) =
                    real_of(words[i * size / 4], type, i % (4 / size));
        }
    }
}

// ---- The instructions

// The operands are D, A, B and whether to add D. Then may come the signs of A and B, and whether
// each of them that is in shared memory is transposed.
static void multiply(Warpgroup *group, const Call *call) {
    Line a[ROWS] = {{0}}, b[MOST_COLUMNS];
    const bool a_is_shared = operand_length(call, 1) == 1, can_transpose = call->operand_count > 6;
    if (a_is_shared) read_tile(call, a, ROWS, TYPE(1), OPERAND(1), can_transpose && OPERAND(6));
    read_tile(call, b, call->mnemonic->n, TYPE(2), OPERAND(2),
              can_transpose && OPERAND(call->operand_count - 1));
    for (unsigned t = 0; !a_is_shared && t < WARPGROUP_THREADS; t++)
        fragment_spread(&a[t / WARP_SIZE * 16], 16, TYPE(1), t % WARP_SIZE,
                        group->calls[t]->operands[1], 4);
    const bool negates = call->operand_count > 5 && (int32_t)OPERAND(4) != (int32_t)OPERAND(5);
    for (unsigned i = 0; negates && i < ROWS * call->mnemonic->k; i++)
        a[i % ROWS][i / ROWS] *= -1;
    for (unsigned t = 0; t < WARPGROUP_THREADS; t++) {
        const Call *own = group->calls[t];
        fragment_multiply(own, &a[t / WARP_SIZE * 16], b, t % WARP_SIZE,
                          (uint32_t)*own->operands[3] ? own->operands[0] : NULL, TYPE(0));
    }
}

void ptx_wgmma(Call *call) {
    const Mnemonic *shape = call->mnemonic;
    if (shape->n % 8 || shape->n > MOST_COLUMNS || shape->k * TYPE(1).bits != 8 * LINE_BYTES)
        call_refuse(call, "invalid PTX operand",
                    "n is a multiple of 8 up to 256, and k makes 32 bytes.",
                    "wgmma has no shape m64n%uk%u for these types.", shape->n, shape->k);
    fragment_require(call, 0, TYPE(0), 16 * shape->n);
    if (operand_length(call, 1) > 1) fragment_require(call, 1, TYPE(1), 16 * shape->k);
    Warpgroup *group = own_warpgroup();
    if (!group->has_fenced && emu_block->is_announced &&
        finding_begin(WARNING, "missing fence", call_line(call))) {
        finding_say("This is the warpgroup's first wgmma, and no wgmma.fence has come before it.");
        finding_end("Run wgmma.fence.sync.aligned after setting the registers that it uses.");
    }
    ANNOUNCE_IN(emu_block, matrices_multiplied, call->code);
    ANNOUNCE_IN(emu_block, tensor_work, 16 * shape->n * shape->k, true);
    meet(call, group, multiply);
}

void ptx_wgmma_fence(Call *call) {
    (void)call;
    own_warpgroup()->has_fenced = true;
}

void ptx_wgmma_commit(Call *call) {
    (void)call;
    if (own_thread() % WARPGROUP_THREADS == 0)
        ANNOUNCE_IN(emu_block, async_reads_committed, own_queue());
}

static void finish_reads(Warpgroup *group, const Call *call) {
    ANNOUNCE_IN(emu_block, async_reads_awaited, own_queue(), OPERAND(0), &group->point);
    ANNOUNCE_IN(emu_block, thread_releasing, &group->point);
}

// After this, any one thread may tell others that the whole warpgroup has done with a tile, as
// CUTLASS's do. It may not refill the tile on its own word: see checks/ordering.h.
void ptx_wgmma_wait(Call *call) {
    Warpgroup *group = own_warpgroup();
    if (!emu_block->is_instrumented) return;
    ANNOUNCE_IN(emu_block, thread_releasing, &group->point);
    meet(call, group, finish_reads);
    ANNOUNCE_IN(emu_block, thread_acquiring, &group->point);
}
