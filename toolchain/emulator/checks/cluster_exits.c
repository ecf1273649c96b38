// A block's shared memory is gone once the block has ended. So when another block of its cluster
// touches that memory, some thread of the owner must be sure to end later.
#include "events/finding.h"
#include "ordering.h"

// The latest by one warp, in one other block's memory.
typedef struct Visit {
    Epoch epoch;
    unsigned owner; // its rank
    MemoryAccess access;
    Culprit culprit;
    bool is_awaited;
} Visit;

static ARRAY_OF(Visit) visits;

static unsigned owner_of(const MemoryAccess *access) {
    static _Thread_local const Region *own;
    const Cluster *cluster = emu_block->cluster;
    for (unsigned rank = 0; access->region != own && rank < cluster->size; rank++) {
        const EmuSharedArray *array;
        if (shared_region_near(cluster->blocks[rank]->shared, access->address, &array) !=
            access->region)
            continue;
        if (rank != emu_block->rank) return rank;
        own = access->region;
    }
    return emu_block->rank;
}

// A bulk copy tells the owner's mbarrier, and other checks follow that.
static void note_access(const MemoryAccess *access) {
    if (emu_block->cluster->size == 1 || access->region->kind != EMU_SHARED ||
        access->path == BY_ASYNC_UNIT)
        return;
    const Visit visit = {ordering_now(), owner_of(access), *access, culprit_here(), false};
    if (visit.owner == emu_block->rank) return;
    Visit *same = visits.items;
    while (
        same < visits.items + visits.count &&
        (same->owner != visit.owner || same->epoch.who / WARP_SIZE != visit.epoch.who / WARP_SIZE))
        same++;
    *(same < visits.items + visits.count ? same : APPEND(visits)) = visit;
}

static void end_thread(void) {
    FOR_EACH (visit, visits)
        if (visit->owner == emu_block->rank && !visit->is_awaited)
            visit->is_awaited = ordering_precedes(visit->epoch, ordering_now());
}

// By now every block of the cluster has ended.
static void end_block(void) {
    FOR_EACH (visit, visits) {
        if (visit->is_awaited || !finding_begin_for(WARNING, "a block may have left its cluster",
                                                    at_code(visit->access.code), visit->culprit))
            continue;
        finding_say("It %s %s of block %u of the cluster. Nothing keeps that block from ending "
                    "first, and its shared memory ends with it.",
                    access_verb(visit->access.kind), region_text(visit->access.region).text,
                    visit->owner);
        finding_end("End the kernel with cluster.sync().");
    }
    visits.count = 0;
}

static void start_grid(const Grid *grid) {
    static bool is_listening;
    if (volume(grid->cluster) == 1 || is_listening) return;
    is_listening = true;
    listeners_add(
        &(Listener){.access = note_access, .thread_ending = end_thread, .block_ended = end_block});
}

LISTENER(.grid_starting = start_grid);
