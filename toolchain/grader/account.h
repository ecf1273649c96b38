// The emulator's account of a run, as the grader reads it. See emu/witness.h.
#ifndef GRADER_ACCOUNT_H
#define GRADER_ACCOUNT_H

#include <emu/witness.h>

#include "common/demo/exhibit.h"
#include "toolchain/cc/text.h"

typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

typedef struct Entry {
    EmuEntryKind kind;
    Exhibit label; // of an exhibit
    Bytes bytes;   // aligned for any element, and followed by a zero
} Entry;

typedef struct Account {
    Entry *entries;
    size_t count, capacity;
    bool is_forged; // something that is not the emulator has written in it
} Account;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `entry`
#define FOR_EACH_ENTRY(entry, account)                                                             \
    for (const Entry *entry = (account)->entries,                                                  \
                     *end_ = (entry) ? (entry) + (account)->count : NULL;                          \
         (entry) != end_; (entry)++)
// NOLINTEND(bugprone-macro-parentheses)

Account account_read(Bytes sent, uint64_t key);

// The first of a kind, or the exhibit of a role with so many others before it. Null if there is
// none.
const Entry *account_first(const Account *account, EmuEntryKind kind);
const Entry *account_exhibit(const Account *account, ExhibitRole role, size_t earlier);

// The exhibit of this role that belongs to a result, and so stands shortly before it, or null.
const Entry *account_exhibit_for(const Account *account, const Entry *result, ExhibitRole role);

#endif
