// Ties each finding, and a wrong result, to the launch, the threads and the cell that it is about.
#include <string.h>

#include "device/memory/region_table.h"
#include "drawing.h"
#include "events/listener.h"
#include "runtime/copies.h"

enum { MOST_FINDINGS = 12, COPIES_KEPT = 4096 };

// A copy from the device to the host. Its region may have been freed since.
typedef struct Fetch {
    const char *to;
    size_t bytes, offset;
    Region source;
} Fetch;

static Fetch *fetches;
static size_t fetch_count;

static void note_copy(const CopiedRow *row) {
    if (!row->source || !row->from || (row->target && !is_host_visible(row->target->kind))) return;
    if (!fetches) fetches = zeroed(COPIES_KEPT, sizeof *fetches);
    fetches[fetch_count++ % COPIES_KEPT] =
        (Fetch){row->to, row->bytes, (size_t)(row->from - row->source->base), *row->source};
}

static bool writes_byte(const DrawnLaunch *launch, int array, int64_t offset) {
    for (size_t b = 0; b < launch->blocks.count; b++) {
        FOR_EACH (access, launch->blocks.items[b]->accesses)
            if (access->array == array && site_of(access)->verb != LOADS &&
                (uint64_t)(offset - access->offset) < access->bytes)
                return true;
    }
    return false;
}

static bool place_in(DrawnFinding *finding, DrawnLaunch *launch, const Region *region,
                     ptrdiff_t offset) {
    const int array = array_find(launch, region, offset);
    if (array < 0) return false;
    finding->launch = launch;
    finding->array = array;
    finding->offset = offset - (int64_t)launch->arrays.items[array].start;
    return true;
}

// In the last launch that wrote the byte, or else the last that was given its array.
static void place_among_launches(DrawnFinding *finding, const Region *region, ptrdiff_t offset) {
    for (size_t i = drawing.launches.count; i-- > 0;) {
        DrawnFinding tried = *finding;
        if (!place_in(&tried, drawing.launches.items[i], region, offset)) continue;
        const bool is_writer = writes_byte(tried.launch, tried.array, tried.offset);
        if (is_writer || !finding->launch) *finding = tried;
        if (is_writer) break;
    }
    if (finding->launch) finding->launch->is_spare = false;
}

static DrawnFinding *add_finding(const char *text) {
    DrawnFinding *finding = APPEND(drawing.findings);
    *finding =
        (DrawnFinding){.text = strdup(text), .culprit = {-1, -1}, .other = {-1, -1}, .array = -1};
    return finding;
}

static ThreadName name_of(Culprit culprit, const DrawnLaunch *launch) {
    if (!culprit.kernel || !launch) return (ThreadName){-1, -1};
    return (ThreadName){(int64_t)linear_index(culprit.block, launch->grid),
                        (int64_t)linear_index(culprit.thread, launch->block)};
}

static void note_finding(const Finding *said) {
    if (drawing.findings.count == MOST_FINDINGS) return;
    DrawnFinding *finding = add_finding(said->text);
    finding->place = said->place;
    finding->launch = record_keep_running();
    finding->culprit = name_of(said->culprit, finding->launch);
    finding->other = name_of(said->other, finding->launch);
    if (said->region && finding->launch)
        place_in(finding, finding->launch, said->region, said->offset);
    else if (said->region)
        place_among_launches(finding, said->region, said->offset);
}

void emu_draw_wrong_result(const void *element, const char *text) {
    if (!drawing_is_wanted() || drawing.findings.count >= MOST_FINDINGS) return;
    DrawnFinding *finding = add_finding(phrase("wrong result: %s", text).text);
    for (size_t back = 1; element && back <= LESSER(fetch_count, COPIES_KEPT); back++) {
        const Fetch *fetch = &fetches[(fetch_count - back) % COPIES_KEPT];
        if (!is_within(element, fetch->to, fetch->bytes)) continue;
        place_among_launches(finding, &fetch->source,
                             (ptrdiff_t)fetch->offset + ((const char *)element - fetch->to));
        return;
    }
    const Region *region = element ? regions_containing(element) : NULL;
    if (region) place_among_launches(finding, region, (const char *)element - region->base);
}

LISTENER(.is_wanted = drawing_is_wanted, .finding_ended = note_finding, .row_copied = note_copy);
