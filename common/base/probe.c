// The driver is loaded by name, so that this file needs no toolkit, and tells "no driver" from
// "old driver", which the runtime reports alike.
#include "probe.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DRIVER_OUT_OF_MEMORY = 2, DRIVER_IS_STUB = 34, DRIVER_NO_DEVICE = 100 };
enum { ATTRIBUTE_MAJOR = 75, ATTRIBUTE_MINOR = 76 };

static struct {
    int (*init)(unsigned flags);
    int (*version)(int *version);
    int (*attribute)(int *value, int attribute, int device);
    int (*name)(char *name, int capacity, int device);
    int (*open_context)(void **context, int device);
} driver;

static bool find(void *library, const char *symbol, void *function) {
    void *address = dlsym(library, symbol);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool load_driver(void) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    return library && find(library, "cuInit", &driver.init) &&
           find(library, "cuDriverGetVersion", &driver.version) &&
           find(library, "cuDeviceGetAttribute", &driver.attribute) &&
           find(library, "cuDeviceGetName", &driver.name) &&
           find(library, "cuDevicePrimaryCtxRetain", &driver.open_context);
}

int probe_compute_capability(void) {
    int major = 0, minor = 0;
    if (!load_driver() || driver.init(0) != 0) return 0;
    driver.attribute(&major, ATTRIBUTE_MAJOR, 0);
    driver.attribute(&minor, ATTRIBUTE_MINOR, 0);
    return 10 * major + minor;
}

const char *probe_gpu_name(void) {
    static char name[256] = "GPU";
    if (load_driver()) driver.name(name, sizeof name, 0);
    return name;
}

__attribute__((format(printf, 1, 2))) static const char *reason(const char *format, ...) {
    static char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return line;
}

// Machine code runs on later GPUs of its own generation. PTX runs on any later GPU, unless it
// is for one GPU (a) or one generation (f).
static bool lists_code_for(const char *list, const char *kind, int capability) {
    for (const char *at = list; (at = strstr(at, kind));) {
        char *end;
        const long number = strtol(at + strlen(kind), &end, 10);
        const bool same_generation = number / 10 == capability / 10, is_ptx = *kind == 'c';
        if (*end == 'a' ? number == capability
                        : number <= capability && (same_generation || (is_ptx && *end != 'f')))
            return true;
        at = end;
    }
    return false;
}

#define MAJOR_MINOR(version) (version) / 1000, (version) % 1000 / 10
#define REBUILD "rebuild with -arch=sm_%d, or -DCMAKE_CUDA_ARCHITECTURES=%d"

static const char *why_no_code(GpuCode code, int driver_version) {
    const int present = probe_compute_capability();
    if (!code.list || lists_code_for(code.list, "sm_", present)) return NULL;
    if (!lists_code_for(code.list, "compute_", present))
        return reason("this program has no code for the GPU: it was built for %s, and the %s is "
                      "sm_%d (" REBUILD "%s)",
                      code.list, probe_gpu_name(), present, present, present,
                      present < 75 ? ", under CUDA 12" : "");
    if (driver_version >= code.cuda_version) return NULL;
    return reason("this program's PTX, from CUDA %d.%d, is newer than the driver, which supports "
                  "%d.%d: it was "
                  "built for %s, and the %s is sm_%d (" REBUILD ")",
                  MAJOR_MINOR(code.cuda_version), MAJOR_MINOR(driver_version), code.list,
                  probe_gpu_name(), present, present, present);
}

const char *probe_why_not(GpuCode code) {
    int version = 0;
    if (!load_driver() || driver.version(&version) == DRIVER_IS_STUB || version == 0)
        return "no NVIDIA driver is installed";
    if (version / 1000 < code.cuda_version / 1000)
        return reason("the driver supports CUDA %d.%d, and this program was built with CUDA %d.%d "
                      "(update the "
                      "driver, or rebuild with an older toolkit)",
                      MAJOR_MINOR(version), MAJOR_MINOR(code.cuda_version));

    int status = driver.init(0);
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (status == DRIVER_NO_DEVICE && visible)
        return reason("CUDA_VISIBLE_DEVICES='%s' hides every GPU (unset it)", visible);
    if (status == DRIVER_NO_DEVICE)
        return "the driver finds no GPU (in a container, start it with --gpus all)";
    if (status != 0)
        return reason(
            "the driver does not start, with error %d (see nvidia-smi; after an update, reboot)",
            status);

    const char *no_code = why_no_code(code, version);
    if (no_code) return no_code;
    void *context; // the runtime goes on to use this same one
    status = driver.open_context(&context, 0);
    if (status == DRIVER_OUT_OF_MEMORY)
        return "the GPU is out of memory (nvidia-smi shows what holds it)";
    return status == 0
               ? NULL
               : reason("the GPU is busy or unavailable, with error %d (see nvidia-smi)", status);
}
