// cluster.sync(), and PTX's barrier.cluster. Threads that have ended are not waited for.
#include "events/finding.h"
#include "scheduler.h"
#include "sleep.h"

static unsigned live_threads(const Cluster *cluster) {
    unsigned live = 0;
    for (unsigned rank = 0; rank < cluster->size; rank++) {
        const Block *block = cluster->blocks[rank];
        live += block->has_finished ? 0
                : block->has_begun  ? block->live
                                    : (unsigned)volume(blockDim);
    }
    return live;
}

static void open_if_complete(Cluster *cluster) {
    if (cluster->arrived < live_threads(cluster)) return;
    cluster->arrived = 0;
    cluster->phase++;
    cluster->passed = cluster->arrivals;
    sleep_note_progress();
}

void emu_cluster_arrive(void) {
    const Thread *thread = block_current_thread();
    Cluster *cluster = emu_block->cluster;
    ANNOUNCE_IN(emu_block, thread_releasing, &cluster->arrivals);
    emu_block->awaited_phases[thread->number] = cluster->phase;
    cluster->arrived++;
    open_if_complete(cluster);
}

void emu_cluster_wait(const char *file, int line) {
    const unsigned awaited = emu_block->awaited_phases[block_current_thread()->number];
    Cluster *cluster = emu_block->cluster;
    for (; cluster->phase == awaited; open_if_complete(cluster)) {
        if (!block_sleep((EmuSite){file, line}, AT_PLAIN_BARRIER)) continue;
        finding_begin(FATAL, "divergent barrier", at_site((EmuSite){file, line}));
        finding_say("Only %u of the cluster's %u threads have come to its barrier.",
                    cluster->arrived, live_threads(cluster));
        finding_end_fatal(
            "Every thread of every block of the cluster must reach it. A GPU would hang.");
    }
    ANNOUNCE_IN(emu_block, thread_acquiring, &cluster->passed);
}
