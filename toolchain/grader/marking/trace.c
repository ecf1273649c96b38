#include "trace.h"

#include <string.h>

static bool has_its_size(EmuEntry head) {
    switch (head.kind) {
    case EMU_ENTRY_LAUNCH: return head.bytes == sizeof(EmuLaunchEntry);
    case EMU_ENTRY_COUNTS: return head.bytes == sizeof(EmuCountsEntry);
    case EMU_ENTRY_FETCHED: return head.bytes == sizeof(EmuFetchEntry);
    case EMU_ENTRY_IDLE: return head.bytes == sizeof(double);
    case EMU_ENTRY_ARRAY: return head.bytes >= sizeof(ArrayLabel);
    default: return head.kind < EMU_ENTRY_KINDS;
    }
}

static Entry entry_from(EmuEntry head, const char *data) {
    Entry entry = {.kind = (EmuEntryKind)head.kind};
    const size_t label_bytes = head.kind == EMU_ENTRY_ARRAY ? sizeof entry.label : 0;
    memcpy(&entry.label, data, label_bytes);
    entry.label.name[sizeof entry.label.name - 1] = '\0';
    entry.bytes.size = head.bytes - label_bytes;
    entry.bytes.data = memcpy(scratch(entry.bytes.size + 1), data + label_bytes, entry.bytes.size);
    return entry;
}

// A run that was stopped may have sent part of its last entry.
Trace trace_read(Bytes sent, uint64_t key) {
    Trace trace = {0};
    for (size_t at = 0; sent.size - at >= sizeof(EmuEntry);) {
        EmuEntry head;
        memcpy(&head, sent.data + at, sizeof head);
        at += sizeof head;
        trace.is_forged = head.key != key || !has_its_size(head);
        if (trace.is_forged || head.bytes > sent.size - at) break;
        *APPEND(trace) = entry_from(head, sent.data + at);
        at += head.bytes;
    }
    return trace;
}

const Entry *trace_first(const Trace *trace, EmuEntryKind kind) {
    FOR_EACH (entry, *trace)
        if (entry->kind == kind) return entry;
    return NULL;
}

const Entry *trace_find_array(const Trace *trace, ArrayRole role, size_t earlier) {
    FOR_EACH (entry, *trace)
        if (entry->kind == EMU_ENTRY_ARRAY && entry->label.role == role && earlier-- == 0)
            return entry;
    return NULL;
}

const Entry *trace_array_for(const Trace *trace, const Entry *result, ArrayRole role) {
    for (const Entry *entry = result; entry-- > trace->items && entry->kind == EMU_ENTRY_ARRAY;) {
        if (entry->label.role == role) return entry;
        if (entry->label.role == ROLE_EXPECTED || entry->label.role == result->label.role) break;
    }
    return NULL;
}

Sizes trace_sizes(const Trace *reference) {
    Sizes sizes = {0};
    FOR_EACH (entry, *reference) {
        const bool is_input = entry->label.role == ROLE_INPUT;
        if (entry->kind != EMU_ENTRY_ARRAY || (!is_input && entry->label.role != ROLE_EXPECTED))
            continue;
        const size_t count = is_input ? entry->label.sides.width
                                      : entry->bytes.size / element_bytes(entry->label.type);
        *(is_input ? &sizes.inputs : &sizes.outputs) += count;
        sizes.input_bytes += is_input ? entry->bytes.size : 0;
        if (count > sizes.largest) sizes.largest = count;
    }
    return sizes;
}
