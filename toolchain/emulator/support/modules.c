#include "modules.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_MODULES = 1024 };

static Module modules[MAX_MODULES];
static atomic_size_t module_count;

// Whether a segment of this type, with all of `flags` and none of `without`, holds the address.
static bool is_in_segment(const Module *module, const void *address, unsigned type, unsigned flags,
                          unsigned without) {
    for (int i = 0; module && i < module->segment_count; i++) {
        const ElfW(Phdr) *segment = &module->segments[i];
        if (segment->p_type == type && (segment->p_flags & (flags | without)) == flags &&
            (uintptr_t)address - module->load_address - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

const Module *module_at(const void *address) {
    for (size_t i = module_count; i-- > 0;)
        if (is_in_segment(&modules[i], address, PT_LOAD, 0, 0)) return &modules[i];
    return NULL;
}

bool modules_hold_code(const void *address) {
    return is_in_segment(module_at(address), address, PT_LOAD, PF_X, 0);
}

bool modules_hold_constant(const void *address) {
    const Module *module = module_at(address);
    return is_in_segment(module, address, PT_LOAD, 0, PF_W) ||
           is_in_segment(module, address, PT_GNU_RELRO, 0, 0);
}

typedef struct Search {
    const void *code;
    Module found;
} Search;

static int describe_if_it_holds(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    Search *search = data;
    search->found = (Module){*object->dlpi_name ? object->dlpi_name : NULL,
                             object->dlpi_addr,
                             object->dlpi_phdr,
                             object->dlpi_phnum,
                             object->dlpi_tls_modid,
                             0};
    for (int i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_TLS)
            search->found.tls_bytes = object->dlpi_phdr[i].p_memsz;
    return is_in_segment(&search->found, search->code, PT_LOAD, 0, 0);
}

void module_add(const void *code) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Search search = {.code = code};
    if (module_at(code) || !dl_iterate_phdr(describe_if_it_holds, &search)) return;
    const char *path = search.found.path;
    if (path) dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    pthread_mutex_lock(&lock);
    if (module_count == MAX_MODULES) give_up("over %d libraries use the emulator.", MAX_MODULES);
    modules[module_count] = search.found;
    const char *whole = path ? realpath(path, NULL) : NULL; // the program may change its folder
    if (whole) modules[module_count].path = whole;
    module_count++;
    pthread_mutex_unlock(&lock);
}

// The dynamic linker's own way to find them, which also allocates them at their first use.
void *tls_address(const size_t number_and_offset[2]) __asm__("__tls_get_addr");

ThreadLocals module_thread_locals(const Module *module) {
    if (!module || !module->tls_bytes) return (ThreadLocals){0};
    return (ThreadLocals){tls_address((const size_t[]){module->tls_number, 0}), module->tls_bytes};
}
