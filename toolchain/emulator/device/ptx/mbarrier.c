#include "mbarrier.h"

#include <inttypes.h>

#include "device/threads/scheduler.h"
#include "device/threads/sleep.h"
#include "state.h"

enum { MOST_ARRIVALS = (1 << 20) - 1 };

// A token has the pending count, and the parity. libcu++ makes tokens itself, and relies on that
// bit.
enum { PARITY_SHIFT = 63 };

// Its state is kept apart, and its own 8 bytes hold only a mark that says that it is set up.
static const uint64_t MARK = 0x6D62617272696572;

static Mbarrier **record_of(const void *word) {
    const Cluster *cluster = emu_block->cluster;
    const unsigned rank = cluster->size > 1 ? emu_shared_address(word) >> RANK_SHIFT : 0;
    return (Mbarrier **)map_slot(&ptx_state_of(cluster->blocks[rank % cluster->size])->mbarriers,
                                 (uintptr_t)word);
}

static uint64_t *word_at(const Call *call, uint64_t address, AccessKind kind) {
    require_alignment(call, "An mbarrier's address", address, sizeof MARK);
    uint64_t *word = (uint64_t *)pointer_for(address, HAS(shared));
    call_touches(call, BY_ASYNC_UNIT, word, sizeof *word, kind);
    return word;
}

static Mbarrier *mbarrier_at(const Call *call, uint64_t address) {
    const uint64_t *word = word_at(call, address, ACCESS_READ);
    Mbarrier *mbarrier = *word == MARK ? *record_of(word) : NULL;
    if (!mbarrier)
        call_refuse(
            call, "mbarrier that is not set up",
            "Have one thread run mbarrier.init, and then make the block, or the cluster, wait at a "
            "barrier.",
            "Nothing has run mbarrier.init on this address, or something has overwritten it.");
    return mbarrier;
}

void ptx_mbarrier_init(Call *call) {
    const int64_t count = (uint32_t)OPERAND(1);
    if (count < 1 || count > MOST_ARRIVALS)
        call_refuse(call, "invalid PTX operand", "Give the number of arrivals in each phase.",
                    "An mbarrier cannot expect %" PRId64 " arrivals.", count);
    uint64_t *word = word_at(call, OPERAND(0), ACCESS_WRITE);
    Mbarrier **record = record_of(word);
    if (!*record) *record = zeroed(1, sizeof **record);
    **record = (Mbarrier){.expected = count, .pending = count};
    *word = MARK;
}

void ptx_mbarrier_invalidate(Call *call) {
    *word_at(call, OPERAND(0), ACCESS_POLL) = 0; // libcu++ does this with no barrier before it
}

// ---- Arriving

static void end_phase_if_complete(Mbarrier *mbarrier) {
    sleep_note_progress();
    if (mbarrier->pending > 0 || mbarrier->bytes_given != mbarrier->bytes_expected) return;
    mbarrier->phase++;
    mbarrier->pending = mbarrier->expected;
    mbarrier->bytes_given = mbarrier->bytes_expected = 0;
    mbarrier->passed = mbarrier->arrivals;
}

static _Noreturn void diagnose_bytes(const Call *call, const Mbarrier *mbarrier) {
    call_refuse(call, "wrong count of bytes for an mbarrier",
                "expect_tx must give just the bytes of all the copies that name this mbarrier in "
                "this phase. A box "
                "counts in full, even past the tensor's edge. A GPU would hang.",
                "In phase %" PRIu64 " it expects %" PRId64
                " bytes, and copies have delivered %" PRId64 ".",
                mbarrier->phase, mbarrier->bytes_expected, mbarrier->bytes_given);
}

static void arrive(const Call *call, Mbarrier *mbarrier, int64_t count) {
    if (count > mbarrier->pending && mbarrier->bytes_given != mbarrier->bytes_expected)
        diagnose_bytes(call, mbarrier);
    if (count > mbarrier->pending)
        call_refuse(call, "too many arrivals at an mbarrier",
                    "Check the count that mbarrier.init was given.",
                    "This counts as %" PRId64 ", and the phase needs only %" PRId64 " more.", count,
                    mbarrier->pending);
    ANNOUNCE_IN(emu_block, thread_releasing, &mbarrier->arrivals);
    mbarrier->pending -= count;
    end_phase_if_complete(mbarrier);
}

// The result is a token to wait with. A third operand is the bytes to expect, or else the arrivals.
static void arrive_with_operands(Call *call, bool drops) {
    Mbarrier *mbarrier = mbarrier_at(call, OPERAND(1));
    const int64_t given = call->operand_count > 2 ? (uint32_t)OPERAND(2) : 1,
                  count = HAS(expect_tx) ? 1 : given;
    if (HAS(expect_tx)) mbarrier->bytes_expected += given;
    if (drops) mbarrier->expected -= count;
    OPERAND(0) = mbarrier->phase << PARITY_SHIFT | (uint64_t)mbarrier->pending;
    arrive(call, mbarrier, count);
}

void ptx_mbarrier_arrive(Call *call) {
    arrive_with_operands(call, false);
}

void ptx_mbarrier_arrive_and_drop(Call *call) {
    arrive_with_operands(call, true);
}

void ptx_mbarrier_pending_count(Call *call) {
    OPERAND(0) = OPERAND(1) & MOST_ARRIVALS;
}

void ptx_arrive_after_copies(Call *call) {
    Mbarrier *mbarrier = mbarrier_at(call, OPERAND(0));
    ANNOUNCE_IN(emu_block, async_copies_flushed);
    mbarrier->pending += !HAS(noinc);
    arrive(call, mbarrier, 1);
}

// ---- Bytes

void ptx_mbarrier_expect_bytes(Call *call) {
    Mbarrier *mbarrier = mbarrier_at(call, OPERAND(0));
    mbarrier->bytes_expected += (uint32_t)OPERAND(1);
    end_phase_if_complete(mbarrier);
}

void ptx_mbarrier_complete_bytes(Call *call) {
    mbarrier_deliver(call, OPERAND(0), NULL, 0, (uint32_t)OPERAND(1));
}

void mbarrier_deliver(const Call *call, uint64_t address, void *to, size_t span, size_t bytes) {
    Mbarrier *mbarrier = mbarrier_at(call, address);
    if (to)
        ANNOUNCE_IN(emu_block, bulk_write_issued, mbarrier, mbarrier->phase, to, span, call->code);
    mbarrier->bytes_given += (int64_t)bytes;
    end_phase_if_complete(mbarrier);
}

// ---- Waiting

static _Noreturn void diagnose_wait(const Call *call, const Mbarrier *mbarrier) {
    if (mbarrier->pending == 0) diagnose_bytes(call, mbarrier);
    const bool is_untouched = mbarrier->pending == mbarrier->expected;
    call_refuse(
        call,
        is_untouched ? "wait for an mbarrier's phase that never ends"
                     : "too few arrivals at an mbarrier",
        is_untouched
            ? "The parity may be wrong: the first wait on an mbarrier is for 0, and each later one "
              "for the opposite of the last. Or else an arrival is missing. A GPU would hang."
            : "Check the count that mbarrier.init was given, and that each of those threads "
              "arrives. "
              "A GPU would hang.",
        "It waits with parity %u, and so for phase %" PRIu64
        ", counting from 0. That has had %" PRId64 " of its %" PRId64
        " arrivals, and no thread can go on.",
        (unsigned)(mbarrier->phase % 2), mbarrier->phase, mbarrier->expected - mbarrier->pending,
        mbarrier->expected);
}

// The program asks again if this says no. First, every other thread gets its turn.
void ptx_mbarrier_wait(Call *call) {
    Mbarrier *mbarrier = mbarrier_at(call, OPERAND(1));
    const uint64_t parity = HAS(parity) ? OPERAND(2) % 2 : OPERAND(2) >> PARITY_SHIFT;
    if (mbarrier->phase % 2 == parity &&
        block_sleep(call->instruction->site,
                    mbarrier->pending == 0 ? AT_WRONG_BYTE_COUNT : AT_MBARRIER))
        diagnose_wait(call, mbarrier);
    OPERAND(0) = mbarrier->phase % 2 != parity;
    if (!OPERAND(0)) return;
    ANNOUNCE_IN(emu_block, mbarrier_passed, mbarrier, mbarrier->phase, &mbarrier->passed);
    ANNOUNCE_IN(emu_block, thread_acquiring, &mbarrier->passed);
}
