#include "race_report.h"

#include <string.h>

#include "block_primitives.h"
#include "events/source_line.h"

uint3 thread_of(AccessRecord access) {
    return block_unflatten(epoch_thread(access.epoch), blockDim);
}

static const char *advice_for(const Conflict *race) {
    const AccessRecord now = race->access, earlier = race->earlier;
    const bool same_block = is_this_block(earlier.epoch),
               one_is_atomic = is_atomic(now.kind) || is_atomic(earlier.kind);
    if (ordering_has_heard_since(earlier.epoch) && !emu_block->ptx &&
        emu_block->cluster->size == 1 && !one_is_atomic && now.kind != ACCESS_VOLATILE_READ)
        return "An atomic or a flag alone does not pass other data on. If one is meant to, call "
               "__threadfence() "
               "just before it, in the thread that goes first. If threads share a total, use "
               "atomicAdd.";
    if (one_is_atomic)
        return same_block && race->region->kind == EMU_SHARED
                   ? "An atomic is safe only against other atomics. Put __syncthreads() between it "
                     "and the plain access."
                   : "An atomic is safe only against other atomics, and blocks run in any order. "
                     "Set the first value "
                     "before the launch, with cudaMemset, and read the total after it.";
    if (!same_block && race->region->kind == EMU_SHARED)
        return "The blocks of a cluster run in any order. Put cluster.sync() between the two.";
    if (!same_block)
        return "Blocks run in any order and share no barrier. Give each its own elements, use an "
               "atomic "
               "operation, or launch two kernels.";
    if (earlier.epoch.who / WARP_SIZE == now.epoch.who / WARP_SIZE)
        return "If threads update one element, such as a total or a bin, use atomicAdd. If one "
               "reads another's result, put __syncwarp() between the write and the read, or "
               "__syncthreads() if other warps share this data. Lanes of one warp need not run in "
               "lock step, even with volatile.";
    return "Nothing orders the two. Put __syncthreads() between them, give each thread its own "
           "element, or use "
           "an atomic operation.";
}

// Within a library such as CUB, the line to name is the user's call of it.
static Place place_of_later(const Conflict *race) {
    const void *code = access_code(race->access);
    const bool is_running = race->access.epoch.who == ordering_now().who;
    return at_code(!is_running || source_line_of_call(code).file ? code
                                                                 : source_line_nearest_call());
}

static void report_early_read(const Conflict *race) {
    if (!finding_begin(WARNING, "asynchronous copy not waited for", place_of_later(race))) return;
    finding_is_about(race->region, (ptrdiff_t)race->offset);
    finding_say("It %s byte %zu of %s, which the copy at %s may not have delivered.",
                access_verb(race->access.kind), race->offset, region_text(race->region).text,
                place_text(at_code(access_code(race->earlier))).text);
    finding_end("Call __pipeline_commit() and __pipeline_wait_prior() first, or in PTX "
                "cp.async.commit_group and "
                "wait_group, and then __syncthreads() if another thread made the copy. For a bulk "
                "copy, wait "
                "for its mbarrier, with the right parity and all of its bytes expected.");
}

void race_report_refill(const Region *region, size_t offset, AccessRecord write,
                        const void *reader) {
    if (!finding_begin_in(WARNING, "tile refilled while it is being read",
                          at_code(access_code(write)), thread_of(write)))
        return;
    finding_say(
        "It writes byte %zu of %s, which the wgmma or the bulk copy at %s may still be reading.",
        offset, region_text(region).text, place_text(at_code(reader)).text);
    finding_end("The reader must first run wgmma.wait_group, or cp.async.bulk.wait_group, and only "
                "then tell "
                "this thread, by an mbarrier or a barrier that this thread waits for. So put the "
                "barrier after the wait, and not before it.");
}

// A loop that fills shared memory, waits, and reads it. The barrier that it has is the right one.
static bool refills_a_tile(const Conflict *race) {
    if (race->region->kind != EMU_SHARED || !only_writes(race->earlier.kind) ||
        !only_reads(race->access.kind) || race->earlier.kind == ACCESS_BULK_WRITE)
        return false;
    const EmuSite barrier = emu_block->barrier.site,
                  write = source_line_of_call(access_code(race->earlier)),
                  read = source_line_of_call(access_code(race->access));
    return barrier.file && write.file && read.file && write.line < barrier.line &&
           barrier.line < read.line && strcmp(basename(barrier.file), basename(write.file)) == 0 &&
           strcmp(write.file, read.file) == 0;
}

// CUB's scans pass totals between blocks by plain loads and stores, which is safe on a GPU.
static bool is_within_library(const Conflict *race) {
    return race->region->kind != EMU_SHARED && kernel_is_librarys(emu_block->grid->kernel) &&
           !source_line_of_call(access_code(race->access)).file &&
           !source_line_of_call(access_code(race->earlier)).file;
}

void race_report(const Conflict *found) {
    if (is_within_library(found) || block_primitives_are_at_fault()) return;
    const bool is_refill = refills_a_tile(found);
    const Conflict turned = {found->region, found->offset, found->bytes, found->earlier,
                             found->access},
                   *race = is_refill ? &turned : found;
    if ((race->earlier.kind == ACCESS_ASYNC_WRITE || race->earlier.kind == ACCESS_BULK_WRITE) &&
        !only_writes(race->access.kind)) {
        report_early_read(race);
        return;
    }
    if (race->earlier.kind == ACCESS_ASYNC_READ) {
        race_report_refill(race->region, race->offset, race->access, access_code(race->earlier));
        return;
    }
    const Place earlier = at_code(access_code(race->earlier));
    const char *fault =
        race->region->kind == EMU_SHARED ? "race in shared memory" : "race in global memory";
    if (is_accepted(fault, earlier) ||
        !finding_begin_in(WARNING, fault, place_of_later(race), thread_of(race->access)))
        return;
    const uint3 other_block =
        block_index_of(ordering_block_number(race->earlier.epoch), emu_block->grid);
    finding_covers(earlier);
    finding_is_about(race->region, (ptrdiff_t)race->offset);
    finding_involves(other_block, thread_of(race->earlier));
    finding_say("It %s byte %zu of %s,", access_verb(race->access.kind), race->offset,
                region_text(race->region).text);
    finding_say("which thread %s of block %s %s at %s.", index_text(thread_of(race->earlier)).text,
                index_text(other_block).text, access_verb(race->earlier.kind),
                place_text(earlier).text);
    finding_end(is_refill ? "The next turn of the loop refills it while other threads still read "
                            "it. End the loop's body with a second __syncthreads()."
                          : advice_for(race));
}
