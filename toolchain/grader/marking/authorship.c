#include "authorship.h"

#include <inttypes.h>
#include <string.h>

#include "formula.h"
#include "libraries.h"
#include "provenance.h"

// A load may take 16 bytes, and a kernel need not look at everything.
enum { TRIVIAL_ELEMENTS = 32, INPUT_BYTES_FOR_A_LOAD = 32 };

bool trial_is_trivial(const Task *task, const Trial *trial) {
    const size_t size = trace_sizes(&trial->reference).largest;
    for (size_t i = 0; i < task->trial_count && size <= TRIVIAL_ELEMENTS; i++)
        if (trace_sizes(&task->trials[i].reference).largest > TRIVIAL_ELEMENTS) return true;
    return false;
}

static const char *untraced_library(const Sources *sources) {
    const char *library = NULL;
    for (size_t i = 0; i < sources->count && !library; i++)
        library = library_untraced(sources->items[i].text);
    return library;
}

bool library_may_do_the_work(const Task *task, const Sources *sources) {
    return library_is_listed(task, untraced_library(sources));
}

// A launch's entry comes after those of what it stored.
void authorship_drop_thrusts_work(const Task *task, const Sources *sources, Trace *trace) {
    const char *library = untraced_library(sources);
    if (!library || !equal(library, "thrust") || library_is_listed(task, "cub")) return;
    size_t kept = 0;
    FOR_EACH (entry, *trace) {
        const char *file = entry->kind == EMU_ENTRY_LAUNCH
                               ? ((const EmuLaunchEntry *)entry->bytes.data)->file
                               : "";
        const bool is_thrusts = *file == '/' && (strstr(file, "/cub/") || strstr(file, "/thrust/"));
        if (!is_thrusts) trace->items[kept++] = *entry;
        while (is_thrusts && kept > 0 && trace->items[kept - 1].kind == EMU_ENTRY_STORED)
            kept--;
    }
    trace->count = kept;
}

const char *authorship_of_kernels(const Task *task, const Sources *sources, const Trace *trace) {
    FOR_EACH (entry, *trace) {
        if (entry->kind != EMU_ENTRY_LAUNCH) continue;
        const EmuLaunchEntry *launch = (const EmuLaunchEntry *)entry->bytes.data;
        if (!sources_have(sources, launch->file) && !list_has(&task->may_launch, launch->kernel) &&
            !(strstr(launch->file, "/cub/") && library_is_listed(task, "cub")))
            return format("it launches %s, which is in %s and is not its own kernel. Write a "
                          "kernel for that step",
                          launch->kernel, launch->file);
    }
    return NULL;
}

// What the kernels loaded and the host fetched, until the answer returned.
typedef struct Traffic {
    uint64_t loads, fetched;
    bool has_own_launch;
} Traffic;

static Traffic traffic_of(const Task *task, const Sources *sources, const Trace *trace) {
    Traffic traffic = {0};
    FOR_EACH (entry, *trace) {
        if (entry->kind == EMU_ENTRY_ARRAY && entry->label.role == ROLE_RETURNED) break;
        if (entry->kind == EMU_ENTRY_FETCHED)
            traffic.fetched += ((const EmuFetchEntry *)entry->bytes.data)->values;
        if (entry->kind != EMU_ENTRY_LAUNCH) continue;
        const EmuLaunchEntry *launch = (const EmuLaunchEntry *)entry->bytes.data;
        traffic.loads += launch->loads;
        traffic.has_own_launch |=
            sources_have(sources, launch->file) || library_is_listed(task, "cub");
    }
    return traffic;
}

// `hosts` counts the elements that the host made, and `kernels` those of the other outputs.
static const char *beyond_allowance(const Task *task, const Trial *trial, Traffic traffic,
                                    size_t hosts, size_t kernels) {
    const double allowed = formula_value(task->rules.host_may_finish, trial->text);
    if (!traffic.fetched ||
        traffic.loads * INPUT_BYTES_FOR_A_LOAD < trace_sizes(&trial->reference).input_bytes)
        return "the host computed the result, and not from its kernels' work. Let kernels go "
               "through the input";
    const uint64_t values = traffic.fetched > kernels + hosts ? traffic.fetched - kernels : hosts;
    if ((double)values <= allowed) return NULL;
    return format("the host finished the result from %" PRIu64
                  " values, and may take up to %.0f. Let kernels bring them down further",
                  values, allowed);
}

const char *authorship_of_result(const Task *task, const Sources *sources, const Trial *trial,
                                 const Trace *trace) {
    if (trial_is_trivial(task, trial) || library_may_do_the_work(task, sources)) return NULL;
    const char *library = untraced_library(sources), *fault = NULL;
    const char *advice =
        library ? format("What %s computes does not count here, so write kernels for it", library)
                : "Here kernels must do all of it, the last step too";
    const Traffic traffic = traffic_of(task, sources, trace);
    if (!traffic.has_own_launch) return format("it launched no kernel of its own. %s", advice);
    size_t hosts = 0, kernels = 0;
    const Entry *expected, *result;
    for (size_t i = 0; (expected = trace_find_array(&trial->reference, ROLE_EXPECTED, i)) &&
                       (result = trace_find_array(trace, ROLE_RESULT, i));
         i++) {
        const Provenance from = provenance_of(expected, &trial->reference, result, trace);
        *(from.unstored_bytes || from.is_from_host ? &hosts : &kernels) += from.elements;
        if (!fault && from.unstored_bytes)
            fault = format("its kernels did not write the result: %zu of its %zu bytes come from "
                           "elsewhere. %s",
                           from.unstored_bytes, from.bytes, advice);
        if (!fault && from.is_from_host)
            fault = format("the host computed the result, and its kernels only passed it on. %s",
                           advice);
    }
    return fault && task->rules.host_may_finish
               ? beyond_allowance(task, trial, traffic, hosts, kernels)
               : fault;
}
