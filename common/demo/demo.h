// What the examples share: options, inputs, checking, timing and the report.
//
//     demo_start(&demo, argc, argv);
//     ... allocate, and compute the reference ...
//     while (const DemoKernel *kernel = demo_next_kernel()) {
//         kernel->launch(&job);
//         ... copy the result back ...
//         demo_check_ints(result, expected, n);
//         demo_time(&job);
//     }
//     return demo_finish();
#ifndef LADDER_DEMO_H
#define LADDER_DEMO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DEMO_OPTIONAL = {} // a table's row may stop before this field
extern "C" {
#else
#define DEMO_OPTIONAL
#endif

// ---- Describing an example

// Each example defines this: whatever its launches need.
typedef struct Job Job;

enum DemoKernelTraits {
    DEMO_ON_REQUEST = 1 << 0, // runs only when --kernel names it
    DEMO_PITFALL = 1 << 1 | DEMO_ON_REQUEST,
    DEMO_DANGEROUS_PITFALL = 1 << 2 | DEMO_PITFALL, // could hang or corrupt a GPU
    DEMO_EXERCISE = 1 << 3 | DEMO_ON_REQUEST,
    DEMO_WITH_COPIES = 1 << 4, // goes from host memory to host memory, and waits until it is done
    DEMO_ONLY_FILLS = 1 << 5,  // a yardstick, which is right if every byte is DEMO_FILL_BYTE
    DEMO_BASELINE = 1 << 6,    // --bench times it between the samples of every other kernel
    DEMO_RACY_PITFALL = 1 << 7 | DEMO_PITFALL, // which the emulator may get right by chance
    DEMO_OTHER_CEILING = 1 << 8, // it runs on units that the measured ceilings say nothing of
};
enum { DEMO_FILL_BYTE = 0xFF };

typedef struct DemoKernel {
    const char *name DEMO_OPTIONAL;
    void (*launch)(Job *job) DEMO_OPTIONAL;
    const char *idea DEMO_OPTIONAL;
    unsigned traits DEMO_OPTIONAL;
    size_t default_size DEMO_OPTIONAL;    // if the example's would not show a pitfall
    const char *may_launch DEMO_OPTIONAL; // the example's kernels that an exercise may use
} DemoKernel;

// An option's `value` points to a bool, a long long, a float, two floats, or a const char * for the
// rest. A word must be one of its `trial_values`.
typedef enum DemoType {
    DEMO_FLAG,
    DEMO_WHOLE,
    DEMO_REAL,
    DEMO_PAIR,
    DEMO_WORD,
    DEMO_FILE,
    DEMO_FOLDER,
    DEMO_TEXT
} DemoType;

typedef struct DemoOption {
    const char *name DEMO_OPTIONAL;
    DemoType type DEMO_OPTIONAL;
    void *value DEMO_OPTIONAL;
    const char *help DEMO_OPTIONAL;
    double least DEMO_OPTIONAL, most DEMO_OPTIONAL;
    // For marking, one trial after another, with spaces between. {1-9} is a random number.
    // A flag's are `on` and `off`.
    const char *trial_values DEMO_OPTIONAL;
} DemoOption;

typedef enum DemoShape {
    DEMO_ARRAY,
    DEMO_PICTURE,
    DEMO_ANIMATION,
    DEMO_MATRIX,  // WxH
    DEMO_PRODUCT, // MxNxK: of an MxK matrix and a KxN one
    DEMO_ROWS,    // ROWSxCOLUMNS, which are the height and the width
    DEMO_HEADS,   // BATCHxHEADSxLENGTHxWIDTH: a matrix, whose height is LENGTH, for every head
    DEMO_TOKENS,  // N: a text's length, up to `longest_side`
    DEMO_TEXTS,   // BATCHxLENGTH, which are the height and the width
} DemoShape;

// Both tables end with an empty row.
typedef struct Demo {
    const char *name, *summary;
    DemoShape shape;
    size_t default_size, bench_size; // elements, or the length of a side
    const DemoKernel *kernels;
    const DemoOption *options DEMO_OPTIONAL;
    const char *trial_sizes DEMO_OPTIONAL; // where its kernels might go wrong, with spaces between
    const char *huge_size DEMO_OPTIONAL;   // where a 32-bit index would
    const char *folder DEMO_OPTIONAL;      // of its source, if that is not its name
    size_t longest_side DEMO_OPTIONAL;     // that --size accepts, if not the usual for its shape
    const char *bench_sides DEMO_OPTIONAL; // as --size takes them, in place of `bench_size`
} Demo;

// ---- Starting

typedef struct DemoSettings {
    size_t count;      // elements, or pixels. For a product, those of all three matrices
    int width, height; // for a product, N and M
    bool bench, json;
    bool seeded; // by --seed
    bool random; // inputs, in place of the book's: after --seed, or for --bench
    uint64_t seed;
    const char *device_name;
    int multiprocessors;
    int depth;        // a product's K
    int batch, heads; // for DEMO_HEADS
    bool has_gpu;     // only for choosing how much work to take on
} DemoSettings;

// The timer's own kernels, which a C library cannot hold. demo.cuh supplies them.
typedef struct DemoInstruments {
    void (*spin)(long long cycles);
    void (*read)(const void *memory, size_t bytes);
    double (*multiply_add)(int multiprocessors); // returns the operations that it launched
} DemoInstruments;

// Reads the options. Examples call demo_start, in demo.cuh.
const DemoSettings *demo_start_with(const Demo *demo, const DemoInstruments *instruments, int argc,
                                    char **argv);

// Sets the size, as --size takes it, unless that option was given.
void demo_default_size(const char *sides);

// Refuses a size that needs more than the host or the device has, given the bytes that each
// element or pixel takes. For --bench it halves the size instead, so read the size afterwards.
void demo_reserve(size_t host_bytes_each, size_t device_bytes_each);

// malloc, but it exits with a message where malloc would return null.
void *demo_malloc(size_t bytes);

// Exits with status 2 and this message.
__attribute__((noreturn, format(printf, 1, 2))) void demo_refuse(const char *format, ...);

// False under --sample-only, when a reference that is slow to compute can be left out.
bool demo_checks_results(void);

bool demo_will_run(const char *kernel);
void demo_skip(const char *kernel, const char *reason);

// Call before demo_start to add a table of kernels from outside the example.
void demo_add_kernels(const DemoKernel *kernels);

// ---- Inputs

// The same for the same seed and index, so that a parallel loop can fill an array.
uint32_t demo_random_bits(uint64_t index);
float demo_random_float(uint64_t index); // in [0, 1)

// The sequence of glibc's rand() after srand(seed), or srand(1) without --seed, over RAND_MAX.
float demo_next_uniform(void);

// For an input from a file, which decides the size. Call one of these before demo_reserve.
void demo_set_count(size_t count);
void demo_size_from_png(const char *path);

// Then this gives that picture's greys from 0 to 1, with row 0 at the bottom. Free it afterwards.
float *demo_read_png(void);

// ---- Checking

// An output's allocation is this much larger, to hold a guard before it and after it.
size_t demo_with_guards(size_t bytes);

// Returns the output within such an allocation. Before each kernel the output, its guards and its
// copy on the host are filled with poison. `allocation` is null for an output on the host alone.
void *demo_watch_output(void *allocation, void *host_copy, size_t bytes);

// The same for a further output, whose `host_copy` may be null.
void *demo_watch_also(void *allocation, void *host_copy, size_t bytes);

// Before each kernel, the latest output gets these values in place of poison.
void demo_output_starts_from(const void *values);

// The next kernel to run, or null. With --bench each comes twice, to be checked again after timing.
const DemoKernel *demo_next_kernel(void);

// For a DEMO_MATRIX, so that a wrong element can be named by its row and column.
void demo_result_has_width(size_t width);

// For a kernel with several results, so that the next check can name a wrong one.
void demo_result_has_name(const char *name);

// Each gives the current kernel its status. NaN is always wrong.
void demo_check_ints(const int *result, const int *expected, size_t count);
void demo_check_floats(const float *result, const float *expected, size_t count);
void demo_check_floats_within(const float *result, const float *expected, size_t count,
                              double tolerance);
void demo_check_floats_relative(const float *result, const float *expected, size_t count,
                                double share_of_each);
// Beyond the tolerance, a result may round to the next bfloat16.
void demo_check_bfloat16s(const void *result, const void *expected, size_t count, double tolerance);
void demo_check_picture(const unsigned char *result, const unsigned char *expected, int levels);
void demo_check_sum(double result, double expected, double relative_tolerance);

// What so many roundings of floats up to `magnitude` can add up to. Past 16 they partly cancel.
double demo_rounding_error(double roundings, double magnitude);

// ---- Timing and the report

typedef enum DemoLimit { DEMO_BYTES, DEMO_FLOPS } DemoLimit;

// The least that any kernel must do, and a phrase on why, for the last line of --bench.
void demo_work(DemoLimit limit, double amount, const char *why);

// A launch takes this many steps, and the times are for one.
void demo_steps_in_a_launch(int steps);

// Times the current kernel, if it was right.
void demo_time(Job *job);

// Starts a second table, of `count` elements, whose speeds are relative to its first row.
// Returns false, and adds nothing, if --kernel has chosen the kernels.
bool demo_add_section(const char *title, const DemoKernel *kernels, size_t count);

// Ends the report. Returns the exit status, which a picture's window will use too.
int demo_finish(void);

// ---- The window

// The kernel whose picture is shown, which the k key changes.
const DemoKernel *demo_shown_kernel(void);

// Lets the mouse move a view in which pixel (x, y) is center + scale * (W/2 - x, H/2 - y) / h.
void demo_explore(float center[2], float *scale);

#ifdef __cplusplus
}
#endif

#endif
