#include "caches.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 128, LINE_SECTORS = LINE_BYTES / SECTOR_BYTES, LINES_A_WAVEFRONT = 4 };

// L1 and shared memory are one array, which is this much larger than the most shared memory.
enum { LEAST_L1_BYTES = 28 << 10 };

// These were fitted. Each half of L2 keeps its own copy of what its multiprocessors read. Memory is
// read two sectors at a time, and more slowly at random. A scattered store reads, and then writes.
static const double USABLE_L2 = 0.4, SCATTERED_LOAD_COST = 3, SCATTERED_STORE_COST = 7;

// What the launch loads from one region, or what it stores there. Each is in bytes.
typedef struct Traffic {
    uintptr_t lowest, end;
    bool is_store;
    double asked; // by the lanes
    double new_to_block, scattered;
    double lost_from_l2; // before its block came back to it
} Traffic;

// One line, as a block has used it. It fits in a map's value.
typedef union LineUse {
    struct {
        uint64_t loaded : LINE_SECTORS, stored : LINE_SECTORS, time : 56;
    };
    void *packed;
} LineUse;

static Map traffic_by_region, lines;
static struct { double multiprocessors, warps, l1_bytes, loaded_sectors; } launch;

// A warp's time is how many sectors it has asked for. Its block's warps go at one pace.
static struct {
    uint64_t times[MAX_BLOCK_THREADS / WARP_SIZE];
    double sectors, misses;
} block;

void caches_begin_launch(double multiprocessors, double warps, double shared_bytes) {
    launch = (__typeof__(launch)){
        multiprocessors, warps, fmax(card.shared_kib * 1024 - shared_bytes, 0) + LEAST_L1_BYTES, 0};
}

void caches_begin_block(void) {
    map_clear(&lines);
    memset(&block, 0, sizeof block);
}

static double l2_bytes(void) {
    return USABLE_L2 * card.l2_mib * (1 << 20);
}

static Traffic *traffic_of(const Region *region, bool is_store) {
    Traffic **slot = (Traffic **)map_slot(&traffic_by_region, (uintptr_t)region + is_store);
    if (!*slot) *(*slot = zeroed(1, sizeof **slot)) = (Traffic){UINTPTR_MAX, .is_store = is_store};
    return *slot;
}

// The lines of one request.
typedef struct Lines {
    unsigned count;
    uint64_t numbers[WARP_SIZE];
    unsigned sectors[WARP_SIZE]; // a bit for each
} Lines;

static Lines lines_of(const Request *request, Traffic *traffic) {
    Lines touched;
    touched.count = 0;
    FOR_EACH_LANE (lane, request->lanes) {
        const uint64_t address = request->values[lane], number = address / LINE_BYTES;
        unsigned i = touched.count;
        while (i > 0 && touched.numbers[i - 1] != number)
            i--;
        if (i == 0) {
            touched.numbers[touched.count] = number;
            touched.sectors[touched.count] = 0;
            i = ++touched.count;
        }
        touched.sectors[i - 1] |= 1u << address / SECTOR_BYTES % LINE_SECTORS;
        traffic->lowest = LESSER(traffic->lowest, address);
        traffic->end = GREATER(traffic->end, address + request->bytes);
    }
    return touched;
}

static void serve_line(Served *served, Traffic *traffic, LineUse *use, unsigned sectors,
                       uint64_t now, double weight) {
    // How much one multiprocessor has fetched since this line was last used.
    const double fetched = fabs((double)now - (double)use->time) * block.misses /
                           (block.sectors + 1) * launch.warps * SECTOR_BYTES;
    const unsigned known = traffic->is_store ? use->stored : use->loaded | use->stored,
                   in_l1 = traffic->is_store || fetched > launch.l1_bytes ? 0 : use->loaded;
    const int misses = __builtin_popcount(sectors & ~in_l1),
              fresh = __builtin_popcount(sectors & ~known);
    traffic->new_to_block += weight * fresh * SECTOR_BYTES;
    traffic->scattered += weight * served->is_scattered * fresh * SECTOR_BYTES;
    if (fetched * launch.multiprocessors > l2_bytes())
        traffic->lost_from_l2 += weight * (misses - fresh) * SECTOR_BYTES;
    served->level = GREATER(served->level, fresh ? NEW_TO_BLOCK : misses ? IN_L2 : IN_L1);
    served->l2_traffic += misses == 1 ? 2 : misses; // L2 sends no less than half a line
    if (traffic->is_store) {
        use->stored |= sectors;
    } else {
        use->loaded |= sectors;
        launch_demand.of[L1_HITS] += weight * __builtin_popcount(sectors & in_l1);
        launch.loaded_sectors += weight * misses;
        block.sectors += __builtin_popcount(sectors);
        block.misses += misses;
    }
    use->time = now;
}

Served caches_serve(const Request *request, const Region *region, unsigned warp, double weight) {
    Traffic *traffic = traffic_of(region, request->kind != GLOBAL_LOADS);
    const Lines touched = lines_of(request, traffic);
    Served served = {.is_scattered = touched.count > LINES_A_WAVEFRONT && !request_stride(request),
                     .wavefronts =
                         GREATER(request_wavefronts(request),
                                 (touched.count + LINES_A_WAVEFRONT - 1) / LINES_A_WAVEFRONT)};
    traffic->asked += weight * __builtin_popcount(request->lanes) * request->bytes;
    for (unsigned i = 0; i < touched.count; i++) {
        void **slot = map_slot(&lines, touched.numbers[i]);
        LineUse use = {.packed = *slot};
        serve_line(&served, traffic, &use, touched.sectors[i], block.times[warp], weight);
        *slot = use.packed;
    }
    for (unsigned i = 0; i < touched.count && !traffic->is_store; i++)
        block.times[warp] += (unsigned)__builtin_popcount(touched.sectors[i]);
    return served;
}

static double memory_bytes(const Traffic *traffic, double span) {
    const double missed = fmax(1 - l2_bytes() / span, 0),
                 cost = traffic->is_store ? SCATTERED_STORE_COST : SCATTERED_LOAD_COST;
    return fmin(traffic->new_to_block, span) +
           missed * (traffic->lost_from_l2 + cost * traffic->scattered);
}

Origins caches_end_launch(void) {
    double *of = launch_demand.of, loaded_from_memory = 0, kept_in_l1 = 0, new_to_blocks = 0;
    for (size_t i = 0; i < traffic_by_region.capacity; i++) {
        Traffic *traffic = traffic_by_region.entries[i].value;
        if (!traffic) continue;
        const double span = (double)round_up(traffic->end - traffic->lowest, SECTOR_BYTES),
                     from_memory = memory_bytes(traffic, span);
        of[MEMORY_BYTES] += from_memory;
        of[NEEDED_BYTES] += fmin(fmin(traffic->asked, traffic->new_to_block), span);
        if (!traffic->is_store) {
            // A small table stays in each L1, from one block to the next.
            const double kept =
                2 * span > launch.l1_bytes
                    ? 0
                    : fmax(traffic->new_to_block - span * launch.multiprocessors, 0) / SECTOR_BYTES;
            of[L1_HITS] += kept;
            of[L2_TRAFFIC] -= kept;
            launch.loaded_sectors -= kept;
            kept_in_l1 += kept * SECTOR_BYTES;
            loaded_from_memory += fmin(from_memory, traffic->new_to_block);
            new_to_blocks += traffic->new_to_block;
        }
        free(traffic);
    }
    map_clear(&traffic_by_region);
    of[L2_HITS] = fmax(launch.loaded_sectors - loaded_from_memory / SECTOR_BYTES, 0);
    if (new_to_blocks == 0) return (Origins){1, 0};
    return (Origins){loaded_from_memory / new_to_blocks, kept_in_l1 / new_to_blocks};
}
