// What is kept of a run, to be drawn. record.c fills it in, and save.c has it written.
#ifndef EMU_DRAWING_H
#define EMU_DRAWING_H

#include "device/memory/region.h"
#include "device/threads/grid.h"
#include "events/access.h"

typedef enum Space { GLOBAL_SPACE, SHARED_SPACE, CONSTANT_SPACE } Space;
typedef enum Verb { LOADS, STORES, UPDATES } Verb;
typedef enum MatrixRow { NO_MATRIX, MATRIX_ROW, TRANSPOSED_ROW } MatrixRow;
extern const char *const space_names[], *const verb_names[];

// One instruction, as reached by one chain of calls.
typedef struct DrawnSite {
    const void *calls[6]; // its own address, and then its callers'
    const EmuKernel *kernel;
    Verb verb;
    MatrixRow matrix;
    bool is_by_lanes; // and not by the copy engine, the tensor cores or a texture unit
    size_t last_array;
    EmuSite line; // found when the drawing is saved
} DrawnSite;

typedef struct Stretch {
    size_t start, end;
} Stretch;

// A region, or the part of one that starts at a pointer which the kernel was given.
typedef struct DrawnArray {
    char name[64];
    Space space;
    const void *identity; // each worker has its own region for a __shared__ array
    unsigned serial;
    size_t start, bytes, before; // within its region. The last are those that no other array has
    EmuType element;
    size_t row_bytes;
    const void *made_at;
    uint64_t *written; // a bit for each byte, while the launch runs

    // If `knows_unwritten`, the bytes that no block has written, of an array that some block has.
    bool knows_unwritten;
    ARRAY_OF(Stretch) unwritten;

    // How to lay it out: see shape.c.
    size_t cell_bytes, width;
    bool is_matrix;
} DrawnArray;

enum { NO_VALUE = -1 };

typedef struct DrawnAccess {
    int64_t offset;
    uint32_t site, bytes, phase;
    uint32_t path;  // the same for the lanes of one request
    uint32_t order; // among its thread's writes to global memory, or else among its other accesses
    int32_t value;  // where its bytes are in the block's `values`
    uint16_t thread, array;
} DrawnAccess;

// A thread that has ended with no access, and the last test that it made.
typedef struct IdleThread {
    uint32_t thread;
    int32_t site; // or -1
} IdleThread;

typedef struct DrawnBlock {
    uint64_t number;
    ARRAY_OF(DrawnAccess) accesses;
    ARRAY_OF(unsigned char) values;
    ARRAY_OF(IdleThread) idle;
    ARRAY_OF(EmuSite) barriers;
    bool is_cut; // some of its accesses are left out
    bool has_ended, has_finding;
} DrawnBlock;

typedef struct Shuffle {
    uint32_t site;
    unsigned lanes, bytes;
    char number; // see EmuType
    uint8_t sources[WARP_SIZE];
    int64_t given[WARP_SIZE];
} Shuffle;

typedef struct Product {
    uint32_t site;
    unsigned m, k, element_bits;
} Product;

typedef struct DrawnLaunch {
    const EmuKernel *kernel;
    const char *step; // of an example, or null
    uint64_t number;  // among all of the run's, from 1
    dim3 grid, block;
    ARRAY_OF(DrawnArray) arrays;
    ARRAY_OF(DrawnBlock *) blocks;
    ARRAY_OF(Shuffle) shuffles; // the first few, of the first warp that has any
    ARRAY_OF(Product) products; // each mma's shape
    bool is_spare;              // it is kept only if it is the last, or has a finding
} DrawnLaunch;

typedef struct ThreadName {
    int64_t block, thread; // or -1
} ThreadName;

typedef struct DrawnFinding {
    char *text;
    Place place;
    DrawnLaunch *launch; // or null
    ThreadName culprit, other;
    int array; // or -1
    int64_t offset;
} DrawnFinding;

typedef struct Drawing {
    ARRAY_OF(DrawnLaunch *) launches;
    ARRAY_OF(DrawnSite) sites;
    ARRAY_OF(DrawnFinding) findings;
    uint64_t launch_count;
} Drawing;

extern Drawing drawing;

static inline uint64_t linear_index(uint3 index, dim3 shape) {
    return ((uint64_t)index.z * shape.y + index.y) * shape.x + index.x;
}

// ---- drawing.c

bool drawing_is_wanted(void);

// What a launch may hold, in the bytes that a page takes for it.
enum { DRAWING_BUDGET = 3 << 20 };

// A large launch keeps this many blocks, with its last and those that have findings.
enum { FEW_BLOCKS = 4 };

size_t block_cost(const DrawnBlock *block);
void block_free(DrawnBlock *block);
void launch_free(DrawnLaunch *launch);
bool launch_is_complete(const DrawnLaunch *launch);

// Leaves out blocks, and then each thread's later accesses, until all the launches fit.
void drawing_fit(size_t budget);

const DrawnSite *site_of(const DrawnAccess *access);
bool is_outside(const DrawnArray *array, const DrawnAccess *access);
Phrase launch_title(const DrawnLaunch *launch);
Phrase launch_omissions(const DrawnLaunch *launch); // empty if it is complete

// The bits of a number, of a kind that EmuType names.
Phrase number_text(const void *bits, char number, size_t bytes);

// ---- arrays.c

void arrays_begin_launch(DrawnLaunch *launch, const Grid *grid);
void arrays_name_dynamic_shared(const char *name, EmuType element);

// The array that has this byte of the region, or that it lies beyond. The first adds it if need be.
size_t array_for(DrawnLaunch *launch, const Region *region, ptrdiff_t offset, size_t guess);
int array_find(const DrawnLaunch *launch, const Region *region, ptrdiff_t offset);

void array_note_write(DrawnArray *array, int64_t offset, size_t bytes);
void arrays_end_launch(DrawnLaunch *launch, bool saw_every_block);

// ---- shape.c

// Chooses each array's cell and width, and names those that the kernel does not.
void shape_arrays(DrawnLaunch *launch);

// ---- record.c

// The launch that is running, or null. It is kept, with the running block.
DrawnLaunch *record_keep_running(void);

// Ends what a crash has left unfinished.
void record_finish(void);

#endif
