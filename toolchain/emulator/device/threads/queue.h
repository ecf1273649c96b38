// A queue of a block's threads. It keeps them as rows of neighbours, since they mostly come so.
#ifndef EMU_QUEUE_H
#define EMU_QUEUE_H

#include "support/base.h"

// Threads `first` to `end` - 1.
typedef struct Row {
    uint16_t first, end;
} Row;

// `front` and `back` only count up. Each thread is in one queue at most, so the ring never fills.
typedef struct Queue {
    unsigned front, back;
    Row rows[MAX_BLOCK_THREADS];
} Queue;

static inline Row row_of(unsigned first, unsigned count) {
    return (Row){(uint16_t)first, (uint16_t)(first + count)};
}

static inline unsigned row_length(Row row) {
    return (unsigned)(row.end - row.first);
}

// A bit for each lane of this warp that is in the row, which must have some.
static inline unsigned row_lanes(Row row, unsigned warp) {
    const unsigned start = warp * WARP_SIZE, first = GREATER(row.first, start) - start,
                   end = LESSER(row.end - start, WARP_SIZE);
    return ~0u >> (WARP_SIZE - (end - first)) << first;
}

static inline bool queue_is_empty(const Queue *queue) {
    return queue->front == queue->back;
}

static inline void queue_clear(Queue *queue) {
    queue->front = queue->back;
}

static inline Row queue_front(const Queue *queue) {
    return queue->rows[queue->front % MAX_BLOCK_THREADS];
}

static inline bool queue_holds(const Queue *queue, unsigned thread) {
    for (unsigned i = queue->front; i != queue->back; i++)
        if (thread >= queue->rows[i % MAX_BLOCK_THREADS].first &&
            thread < queue->rows[i % MAX_BLOCK_THREADS].end)
            return true;
    return false;
}

static inline void queue_add(Queue *queue, Row row) {
    Row *last = &queue->rows[(queue->back - 1) % MAX_BLOCK_THREADS];
    if (!queue_is_empty(queue) && last->end == row.first)
        last->end = row.end;
    else
        queue->rows[queue->back++ % MAX_BLOCK_THREADS] = row;
}

// Takes so many threads, which must all be in the front row.
static inline void queue_take(Queue *queue, unsigned count) {
    Row *row = &queue->rows[queue->front % MAX_BLOCK_THREADS];
    row->first += count;
    queue->front += row->first == row->end;
}

#endif
