// The interface between rewritten CUDA source and the emulator's C library.
#ifndef EMU_CORE_H
#define EMU_CORE_H

#include <stdbool.h>
#include <sys/types.h> // and not <stdint.h>, whose names nvcc leaves free

#include "../cuda_runtime_api.h"
#include "context.h"

#ifdef __cplusplus
extern "C" {
#endif

// Marks the emulator's own functions, whose accesses get no hooks.
#define EMU_UNCHECKED __attribute__((no_sanitize("thread", "alignment")))

#ifndef EMU_FLUSHES_SUBNORMALS // ladder-cc sets it under -ftz=true
#define EMU_FLUSHES_SUBNORMALS 0
#endif

// A source is compiled up to three times. The rewriter puts this pass's number for `emu_this_pass`.
typedef enum EmuPass {
    EMU_HOST_PASS,         // the host's code, and the kernels that run at full speed
    EMU_FAST_PASS,         // replaces those kernels, if the device's side of the source differs
    EMU_INSTRUMENTED_PASS, // the kernels again, with a hook at every access
    EMU_PASSES,
} EmuPass;

typedef struct EmuSite {
    const char *file;
    int line;
} EmuSite;

// ---- Kernels

// What stands between <<< and >>>.
typedef struct EmuLaunch {
    EmuSite site;
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} EmuLaunch;

typedef struct EmuParameter {
    size_t bytes;   // 0 for a reference
    EmuType target; // of a pointer
} EmuParameter;

// Runs threads from threadIdx on, until `emu_cursor` says stop. It gets each argument's address.
typedef void EmuRunner(void *const *arguments);

typedef struct EmuKernel {
    const char *name;
    EmuSite site;
    const char *unit, *key; // the same in every pass: its source's identity, and its mangled name
    unsigned max_threads;   // from __launch_bounds__, or 0
    bool has_restrict, flushes_subnormals;
    size_t static_shared_bytes;
    unsigned parameter_count;
    const EmuParameter *parameters;
    EmuRunner *run_threads;
} EmuKernel;

// `launch` is null if the kernel was called like a plain function.
void emu_launch(const EmuKernel *kernel, const EmuLaunch *launch, void *const *arguments);

// For a kernel with __cluster_dims__, just before emu_launch.
void emu_next_launch_has_clusters(dim3 blocks);

// A source that is built with -arch calls this before `main`, with a number such as 75.
void emu_present_device(int compute_capability);

// Before `main`, each device pass registers its copy of each kernel.
void emu_register_kernel(int pass, const char *unit, const char *key, EmuRunner *run_threads);

// The fast pass also gives its __launch_bounds__, which may depend on __CUDA_ARCH__.
void emu_register_bounds(EmuRunner *run_threads, unsigned max_threads);

// The instrumented pass also gives the names of its parameters, with a space after each.
void emu_register_names(EmuRunner *run_threads, const char *names);

// For a kernel that only the host pass has, and has left out.
void emu_missing_kernel(const char *key);

// For each NOCHECK comment: its place, such as "name.cu:12", and the words in its brackets.
void emu_accept_line(const char *place, const char *words);

// ---- Threads

// A thread of a block in which some thread has waited.
typedef struct EmuThread {
    EmuContext context;
    uint3 index;
    __uint16_t number, source_lane;
    __int64_t value; // what it gives to a warp operation, and then what it gets
    struct EmuFiber *fiber;
} EmuThread;

// Where a thread stops. `kind` is an EmuWarpOperation, with its mask, or else one of these.
enum { EMU_AT_BARRIER = -1, EMU_HAS_RETURNED = -2, EMU_HAS_REACHED_END = -3 };
typedef struct EmuStop {
    EmuSite site;
    int kind;
    unsigned mask;
} EmuStop;

typedef struct EmuCursor {
    __uint64_t blocks_left; // this worker's, after the current one
    bool stepping;          // a thread of this block has waited, so the scheduler picks the next
    bool reached_end;       // a thread got to the kernel's closing brace, rather than to a `return`
    unsigned polls;

    // See relay.h.
    EmuThread *thread, *last_in_relay;
    EmuStop stop;
} EmuCursor;

// This model keeps them as quick to reach from a shared library as from an executable.
#define EMU_PER_WORKER extern __thread __attribute__((tls_model("initial-exec")))
EMU_PER_WORKER uint3 threadIdx, blockIdx;
EMU_PER_WORKER dim3 blockDim, gridDim;
EMU_PER_WORKER EmuCursor emu_cursor;

// Counts `index` up through `shape`, x fastest. Returns false when it wraps round to zero.
EMU_UNCHECKED EMU_INLINE bool emu_count_up(uint3 *index, const dim3 *shape) {
    if (++index->x < shape->x) return true;
    index->x = 0;
    if (++index->y < shape->y) return true;
    index->y = 0;
    if (++index->z < shape->z) return true;
    index->z = 0;
    return false;
}

EMU_UNCHECKED EMU_INLINE bool emu_next_block(void) {
    if (emu_cursor.blocks_left == 0) return false;
    emu_cursor.blocks_left--;
    emu_cursor.reached_end = false;
    return emu_count_up(&blockIdx, &gridDim);
}

// Returns true once the thread is to run again, in the next block. False means: leave the runner.
bool emu_end_thread(void);

typedef struct EmuVotes {
    int yes, no;
} EmuVotes;
void emu_barrier(const char *file, int line);
EmuVotes emu_voting_barrier(bool vote, const char *file, int line);
void emu_tile_barrier(unsigned threads, const char *file, int line); // of several whole warps
void emu_grid_barrier(const char *file, int line);

typedef enum EmuWarpOperation {
    EMU_SYNC_WARP,
    EMU_ACTIVE_MASK,
    EMU_SHUFFLE,
    EMU_BALLOT,
    EMU_MATCH_ANY,
    EMU_MATCH_ALL,
    EMU_REDUCE_ADD,
    EMU_REDUCE_MIN,
    EMU_REDUCE_MAX,
    EMU_REDUCE_AND,
    EMU_REDUCE_OR,
    EMU_REDUCE_XOR,
    EMU_COLLECTIVE, // see device/threads/warp.h
} EmuWarpOperation;
__int64_t emu_warp(EmuWarpOperation operation, unsigned mask, __int64_t value, unsigned source_lane,
                   EmuSite site);
void emu_require_whole_warp(EmuSite site); // ends with a diagnosis if a lane does not come

// The thread may be waiting for another. Now and then this lets the others run.
void emu_maybe_spinning(void);
// The thread is about to store in volatile memory, or has just done so. If that is shared memory,
// the other lanes catch up, as those of a GPU's warp usually do.
void emu_keep_step(const volatile void *address);

long long emu_nanoseconds(void);
long long emu_clock_in_kernel(void); // a thread that watches the clock is not stuck

// ---- Clusters, and PTX

// Where the running block is. Without clusters, each block is a cluster of its own.
typedef struct EmuPlacement {
    uint3 cluster, block; // within the grid, and within the cluster
    uint3 clusters, blocks;
    unsigned rank, ranks, multiprocessor, multiprocessors;
    size_t dynamic_shared_bytes;
} EmuPlacement;
EmuPlacement emu_placement(void);

void emu_wait_for_earlier_grid(void); // cudaGridDependencySynchronize
void emu_cluster_arrive(void);
void emu_cluster_wait(const char *file, int line);

// PTX gives shared memory addresses of 32 bits, whose top byte is the block's rank.
unsigned emu_shared_address(const void *pointer);
void *emu_shared_pointer(unsigned address);

// One instruction of an asm statement. See cc/rewriter/ptx_text.h.
typedef struct EmuInstruction {
    const char *mnemonic;
    const char *lengths; // a byte for each operand, which counts its values
    unsigned predicates; // a bit for each operand that is one
    EmuSite site;
    bool is_in_library;
    const struct Mnemonic *decoded; // at its first run
} EmuInstruction;
void emu_ptx(EmuInstruction *instruction, __uint64_t *values);

// ---- Arithmetic

// For the 8-bit floats, E4M3 or else E5M2.
unsigned char emu_to_fp8(double value, bool is_e4m3, bool saturates);
float emu_from_fp8(unsigned char bits, bool is_e4m3);

// For wmma, which would be slow in a pass that is not optimised. `b` has a stride.
double emu_dot(const double *a, const double *b, int stride, int count);

// a + b, a * b, a / b, the square root of a, or a fused a * b + c, in a real of so many bytes. It
// is rounded down, toward zero or up, as `side` is -1, 0 or 1.
double emu_directed(char operation, int side, size_t bytes, double a, double b, double c);

// The same for doubles, and for a - b too, with subnormal numbers kept under -ftz=true.
double emu_unflushed(char operation, double a, double b, double c);

// Only the instrumented pass calls these. A half or a bfloat16 was too small for a finite value,
// which may be a sum or a product; a value has become an 8-bit float; a NaN has become an integer.
void emu_overflowed(double value, bool is_half, bool is_arithmetic);
void emu_made_fp8(double value, double result);
void emu_nan_converted(void);

// ---- Variables

typedef enum EmuMemoryKind {
    EMU_DEVICE,
    EMU_MANAGED,
    EMU_PINNED,
    EMU_REGISTERED,
    EMU_DEVICE_VARIABLE,
    EMU_CONSTANT_VARIABLE,
    EMU_MANAGED_VARIABLE,
    EMU_SHARED,
    EMU_HEAP, // from malloc in a kernel
} EmuMemoryKind;

typedef struct EmuVariable {
    const char *key, *name; // the key is the same in every pass
    EmuMemoryKind kind;
    size_t bytes;
    EmuType element;
    const volatile void *image; // its first value, or null for zeros
} EmuVariable;

// Each returns the variable's memory. The host's image is whole only at emu_variable_ready.
void *emu_declare_variable(int pass, EmuVariable variable);
void *emu_variable_ready(const char *key);

// For a constant that stays where the compiler put it.
bool emu_declare_in_place(int pass, EmuVariable variable);

// One declaration of a __shared__ variable. Each worker has its own memory for it.
typedef struct EmuSharedArray {
    const char *name;
    size_t bytes;
    EmuType element;
} EmuSharedArray;
void *emu_shared_array(const EmuSharedArray *array);
void *emu_shared_rows(const EmuSharedArray *array, size_t row_bytes); // 0 for one dimension
void *emu_dynamic_shared(void);

// EMU_DEVICE, EMU_SHARED or EMU_CONSTANT_VARIABLE, or -1 for a thread's own memory.
int emu_space_of(const void *address);

// `kinds` has a letter for each argument: i or l for 4 or 8 bytes of integer, and f for a real.
int emu_print(const char *kinds, const char *format, ...);

// ---- What thrust_calls.h calls

void emu_check_thrust_pointer(const void *first_argument);
bool emu_peek(void *to, const void *from, size_t bytes); // false if it is not in device memory
void emu_check_thrust_grouping(double a, double b, double c, double left_first, double right_first);

// ---- What only the instrumented pass calls

typedef enum EmuAtomic { EMU_UPDATE, EMU_COMPARE_AND_SWAP, EMU_EXCHANGE } EmuAtomic;
void emu_check_atomic(const void *address, size_t bytes, EmuAtomic kind);
void emu_atomic_result_unused(void);
void emu_atomic_is_on_reals(void);
void emu_host_shares_atomics(void); // the program uses atomicAdd_system or its like
void emu_check_fence(bool whole_device);
void emu_check_cast(const void *address, size_t alignment);
void emu_check_tile(const void *address, size_t row_bytes, size_t alignment);
void emu_tiles_multiplied(unsigned multiply_adds); // by the whole warp
void emu_name_dynamic_shared(const char *name, EmuType element);
void emu_shuffling(char number, size_t bytes); // see EmuType
void emu_check_texel_type(unsigned long long texture, bool is_real);
void emu_copy_unchecked(void *to, const volatile void *from, size_t bytes);

void emu_async_copy(void *to, const void *from, size_t bytes, size_t zeros);
void emu_async_commit(void);
void emu_async_wait(size_t batches_left);

// A thread's local array, with unused bytes on both sides.
enum { EMU_REDZONE = 64 };
typedef struct EmuLocal {
    const char *base, *name;
    size_t bytes;
    struct EmuLocal *outer;
} EmuLocal;
void emu_local_begin(EmuLocal *local, const void *base, size_t bytes, const char *name);
void emu_local_end(EmuLocal *local);

// The value of each byte of a local variable that is declared with none.
int emu_unset_byte(const char *name, const char *file, int line);

// For CUB's block primitives: their TempStorage is a local variable; one is told the block's shape.
void emu_private_storage(const char *name, const char *file, int line);
void emu_block_shape_given(int x, int y, int z);

// An index of 64 bits was given a value that had been worked out in 32.
void emu_index_wrapped(unsigned long long got, unsigned long long meant);

// Starts a function whose loops, branches and local arrays are not marked, because of this line.
void emu_unfollowed(const char *file, int line);

// What nvcc does with a loop. It unrolls one whose step is constant, and in full if its ends are
// too.
typedef enum EmuUnrolling { EMU_ROLLED, EMU_PARTLY_UNROLLED, EMU_UNROLLED } EmuUnrolling;
void emu_loop_start(bool only_waits, EmuUnrolling unrolling);
void emu_loop_iteration(void);
bool emu_loop_skips_iteration(void); // the same, in a loop that --sample-only may shorten
void emu_loop_end(void);
bool emu_branch(bool taken);

// nvcc makes one access of two that start, or end, both arms of an `if`. Each pair gets a number,
// or 0.
void emu_common_accesses(int next_load, int next_store);

#ifdef __cplusplus
}
#endif

#endif
