#include "instruction_counts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "prices.h"

enum { MOST_FILES = 4096, LONGEST_WORD = 256 };

typedef struct Reader {
    Text done, block; // the block's lines wait until its bill is known
    Bill bill;
    bool has_call, is_arm;
    bool is_in_our_header; // whose functions are priced where they are called, unless inlined
    bool is_check;         // this block only reports undefined behaviour
    bool is_ours[MOST_FILES];
} Reader;

static void write_block(Reader *reader) {
    uint64_t counts = 0;
    for (int kind = 0; kind < EMU_ARITHMETIC_KINDS; kind++) {
        const unsigned count = reader->bill.of[kind];
        counts |= (uint64_t)(count < EMU_MOST_ARITHMETIC ? count : EMU_MOST_ARITHMETIC)
                  << kind * EMU_ARITHMETIC_BITS;
    }
    if (counts && reader->has_call && reader->is_arm) {
        for (int shift = 0; shift < 64; shift += 16)
            TEXT_PRINT(&reader->done, "\tmovk x0, %u, lsl %d\n",
                       (unsigned)(counts >> shift & 0xffff), shift);
        text_add_string(&reader->done, "\tbl emu_arithmetic\n");
    } else if (counts && reader->has_call) {
        TEXT_PRINT(&reader->done, "\tmovabsq $%" PRIu64 ", %%rdi\n\tcall emu_arithmetic@PLT\n",
                   counts);
    }
    text_add(&reader->done, reader->block.bytes, reader->block.length);
    reader->block.length = 0;
    reader->bill = (Bill){.pair_follows = reader->bill.pair_follows};
    reader->has_call = false;
}

// A sanitizer's test cuts the source's block in three: before, the report, and after. So a block
// that is a report, or that follows one, goes on the bill of the block before.
static bool starts_new_block(Reader *reader, const char *rest) {
    const char *end = rest + strlen("trace_pc");
    bool is_check = false;
    for (int lines = 0; lines < 40 && !is_check && (end = strchr(end + 1, '\n')); lines++) {
        const char *next = strchrnul(end + 1, '\n');
        const size_t length = (size_t)(next - end);
        if (memmem(end, length, "trace_pc", 8)) break;
        is_check = memmem(end, length, "__ubsan_handle", 14) || memmem(end, length, "\tud2", 4);
        if (!is_check && (starts_with(end, "\n\tj") || starts_with(end, "\n\tb.")) &&
            !starts_with(end, "\n\tjmp"))
            break;
    }
    const bool follows_check = reader->is_check;
    reader->is_check = is_check;
    return !is_check && !follows_check;
}

static void read_directive(Reader *reader, const char *name, const char *rest, const char *end) {
    const unsigned long file = strtoul(rest, NULL, 10) % MOST_FILES;
    if (equal(name, ".file"))
        reader->is_ours[file] = memmem(rest, (size_t)(end - rest), "emulator/include", 16) &&
                                !memmem(rest, (size_t)(end - rest), "device_arithmetic.h", 19);
    if (equal(name, ".loc")) reader->is_in_our_header = reader->is_ours[file];
    if (equal(name, ".cfi_endproc")) write_block(reader), reader->is_check = false;
}

static const char *copy_word(char *word, const char *from, const char *stops) {
    const size_t length = strcspn(from, stops);
    *(char *)mempcpy(word, from, length < LONGEST_WORD ? length : LONGEST_WORD - 1) = '\0';
    return from + length + strspn(from + length, " \t");
}

// Returns whether to keep the line.
static bool read_line(Reader *reader, const char *line, const char *end) {
    char name[LONGEST_WORD], operands[LONGEST_WORD];
    if (*line != '\t') return true;
    const char *rest = copy_word(name, line + 1, " \t\n");
    if (*name == '.') return read_directive(reader, name, rest, end), true;
    const bool is_call = is_one_of(name, "call callq bl");
    copy_word(operands, rest, is_call ? "@ \n" : "\n");
    if (is_call && equal(operands, "__sanitizer_cov_trace_pc")) {
        if (!starts_new_block(reader, rest)) return false;
        write_block(reader);
        reader->has_call = true;
        reader->is_arm = equal(name, "bl");
        return false;
    }
    if (is_call && starts_with(operands, "emu_priced_")) {
        bill_marked(&reader->bill, operands + strlen("emu_priced_"));
        return false;
    }
    if (reader->is_in_our_header) return true;
    if (is_call)
        bill_call(&reader->bill, operands);
    else
        bill_instruction(&reader->bill, name, operands);
    return true;
}

Text instruction_counts_added_to(const char *assembly) {
    Reader *reader = scratch(sizeof *reader);
    text_add_string(&reader->block, "");
    write_block(reader);
    for (const char *line = assembly, *end; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end == '\n';
        if (read_line(reader, line, end)) text_add(&reader->block, line, (size_t)(end - line));
    }
    write_block(reader);
    return reader->done;
}
