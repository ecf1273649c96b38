#include "snapshot.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protection.h"
#include "region_table.h"

typedef struct Header {
    const char *base;
    size_t bytes;
} Header;

// Each region's header and then its contents, in the order of regions_for_each.
static struct {
    char *data;
    size_t bytes, at;
    bool differs;
} snapshot;

static size_t counted;

// Shared memory holds nothing from one launch to the next.
static bool lasts(const Region *region) {
    return region->kind != EMU_SHARED;
}

static void count(Region *region) {
    if (lasts(region)) counted += sizeof(Header) + region->bytes;
}

size_t snapshot_bytes_needed(void) {
    counted = 0;
    regions_for_each(count);
    return counted;
}

static void save_bytes(const void *from, size_t bytes) {
    memcpy(snapshot.data + snapshot.at, from, bytes);
    snapshot.at += bytes;
}

static void save(Region *region) {
    if (!lasts(region)) return;
    protection_open_at(region->base);
    save_bytes(&(Header){region->base, region->bytes}, sizeof(Header));
    save_bytes(region->base, region->bytes);
}

static void compare_bytes(const void *with, size_t bytes) {
    snapshot.differs = snapshot.differs || memcmp(snapshot.data + snapshot.at, with, bytes) != 0;
    snapshot.at += bytes;
}

static void compare(Region *region) {
    if (!lasts(region) || snapshot.differs) return;
    protection_open_at(region->base);
    compare_bytes(&(Header){region->base, region->bytes}, sizeof(Header));
    compare_bytes(region->base, region->bytes);
}

static void visit_regions(void (*visit)(Region *region)) {
    snapshot.at = 0;
    snapshot.differs = false;
    regions_for_each(visit);
    protection_close_all();
}

bool snapshot_take(void) {
    const size_t spare = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 8;
    snapshot_drop();
    snapshot.bytes = snapshot_bytes_needed();
    if (snapshot.bytes <= spare) snapshot.data = malloc(snapshot.bytes + 1);
    if (snapshot.data) visit_regions(save);
    return snapshot.data != NULL;
}

bool snapshot_matches(void) {
    if (!snapshot.data || snapshot.bytes != snapshot_bytes_needed()) return false;
    visit_regions(compare);
    return !snapshot.differs;
}

void snapshot_drop(void) {
    free(snapshot.data);
    snapshot.data = NULL;
}

static uint64_t digest;

static void add_to_digest(Region *region) {
    protection_open_at(region->base);
    for (size_t at = 0; at < region->bytes; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, region->base + at, LESSER(sizeof word, region->bytes - at));
        digest = hash_mix(digest, word);
    }
}

uint64_t snapshot_digest(void) {
    digest = 0;
    region_table_lock();
    regions_for_each(add_to_digest);
    region_table_unlock();
    return digest | 1;
}
