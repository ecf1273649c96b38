#include "account.h"

#include <string.h>

static bool has_its_size(EmuEntry head) {
    switch (head.kind) {
    case EMU_ENTRY_LAUNCH: return head.bytes == sizeof(EmuLaunchEntry);
    case EMU_ENTRY_COUNTS: return head.bytes == sizeof(EmuCountsEntry);
    case EMU_ENTRY_EXHIBIT: return head.bytes >= sizeof(Exhibit);
    default: return head.kind <= EMU_ENTRY_END;
    }
}

static Entry entry_from(EmuEntry head, const char *data) {
    Entry entry = {.kind = (EmuEntryKind)head.kind};
    const size_t label_bytes = head.kind == EMU_ENTRY_EXHIBIT ? sizeof entry.label : 0;
    memcpy(&entry.label, data, label_bytes);
    entry.label.name[sizeof entry.label.name - 1] = '\0';
    entry.bytes.size = head.bytes - label_bytes;
    entry.bytes.data = memcpy(scratch(entry.bytes.size + 1), data + label_bytes, entry.bytes.size);
    return entry;
}

// A run that was stopped may have sent part of its last entry.
Account account_read(Bytes sent, uint64_t key) {
    Account account = {0};
    for (size_t at = 0; sent.size - at >= sizeof(EmuEntry);) {
        EmuEntry head;
        memcpy(&head, sent.data + at, sizeof head);
        at += sizeof head;
        account.is_forged = head.key != key || !has_its_size(head);
        if (account.is_forged || head.bytes > sent.size - at) break;
        account.entries =
            scratch_grow(account.entries, &account.capacity, account.count + 1, sizeof(Entry));
        account.entries[account.count++] = entry_from(head, sent.data + at);
        at += head.bytes;
    }
    return account;
}

const Entry *account_first(const Account *account, EmuEntryKind kind) {
    FOR_EACH_ENTRY (entry, account)
        if (entry->kind == kind) return entry;
    return NULL;
}

const Entry *account_exhibit(const Account *account, ExhibitRole role, size_t earlier) {
    FOR_EACH_ENTRY (entry, account)
        if (entry->kind == EMU_ENTRY_EXHIBIT && entry->label.role == role && earlier-- == 0)
            return entry;
    return NULL;
}

const Entry *account_exhibit_for(const Account *account, const Entry *result, ExhibitRole role) {
    for (const Entry *entry = result;
         entry-- > account->entries && entry->kind == EMU_ENTRY_EXHIBIT;) {
        if (entry->label.role == role) return entry;
        if (entry->label.role == EXHIBIT_EXPECTED || entry->label.role == result->label.role) break;
    }
    return NULL;
}
