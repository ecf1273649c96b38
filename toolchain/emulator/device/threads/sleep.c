#include "sleep.h"

#include "warp.h"

enum { ROUNDS_TO_BE_STUCK = 5000 };

void sleep_note_progress(void) {
    const Cluster *cluster = emu_block->cluster;
    for (unsigned rank = 0; rank < cluster->size; rank++)
        cluster->blocks[rank]->idle_rounds = 0;
}

void sleep_wake_all(void) {
    for (Queue *sleeping = &emu_block->sleeping; !queue_is_empty(sleeping); sleeping->front++)
        queue_add(&emu_block->ready, queue_front(sleeping));
}

// Returns -1 for a block with no sleepers.
static int greatest_suspicion(const Block *block, const Thread **thread) {
    int greatest = -1;
    for (unsigned i = block->sleeping.front; i != block->sleeping.back; i++) {
        const Row row = block->sleeping.rows[i % MAX_BLOCK_THREADS];
        for (unsigned t = row.first; t < row.end; t++) {
            if (block->sleeps[t].suspicion <= greatest) continue;
            greatest = block->sleeps[t].suspicion;
            *thread = &block->threads[t];
        }
    }
    return greatest;
}

static void look_for_deadlock(Block *block) {
    const Thread *suspect = NULL, *other;
    const int suspicion = greatest_suspicion(block, &suspect);
    for (unsigned rank = 0; rank < block->cluster->size; rank++) {
        const Block *peer = block->cluster->blocks[rank];
        if (!peer->has_finished && peer->idle_rounds < ROUNDS_TO_BE_STUCK) return;
    }
    if (suspicion < AT_WRONG_BYTE_COUNT) warp_diagnose_stuck_collective();
    for (unsigned rank = 0; rank < block->cluster->size; rank++)
        if (block->idle_rounds < 2 * ROUNDS_TO_BE_STUCK &&
            greatest_suspicion(block->cluster->blocks[rank], &other) > suspicion)
            return;
    block->to_blame = suspect;
}

void sleep_end_round(void) {
    Block *block = emu_block;
    block->spinning.pauses = 0;
    if (++block->idle_rounds > ROUNDS_TO_BE_STUCK) look_for_deadlock(block);
    if (block->idle_rounds > 1 && block->cluster->size > 1) emu_block->yield_to_cluster();
    sleep_wake_all();
}
