#include "ptx_text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 1024, MOST_VALUES = 255 };

typedef struct Translator {
    const char *at, *word; // the text that is left, and the word or sign before it
    int operand_count;
    const Token *keyword;
    const Rewriting *how;
    List registers, labels; // a register that is out of scope has an empty name
    List predicates;        // the C++ variables of those registers
    Text code;
    Translation result;
} Translator;

// ---- Words

static bool is_word_letter(const char *at) {
    return isalnum((unsigned char)*at) || (*at && strchr("_$%.", *at));
}

static const char *past_spaces(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (starts_with(at, "//"))
            at += strcspn(at, "\n");
        else if (starts_with(at, "/*") && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
        else
            return at;
    }
}

// Takes the next word or sign, and returns the one before it.
static const char *advance(Translator *translator) {
    const char *last = translator->word, *start = past_spaces(translator->at), *end = start;
    while (is_word_letter(end) || starts_with(end, "::"))
        end += starts_with(end, "::") || starts_with(end, "%=") ? 2 : 1;
    translator->at = end + (end == start && *end);
    start += starts_with(start, "%%");
    translator->word = format("%.*s", (int)(translator->at - start), start);
    return last;
}

static bool accept(Translator *translator, const char *word) {
    return equal(translator->word, word) && advance(translator);
}

static bool has_ended(const Translator *translator) {
    return !*translator->word || translator->result.fault;
}

static const char *refuse(Translator *translator, const char *fault) {
    if (!translator->result.fault) translator->result.fault = fault;
    return "0";
}

// ---- Values

// Those that end in a dot take x, y or z.
static const char *const special_registers[][2] = {
    {"%tid.", "threadIdx."},
    {"%ntid.", "blockDim."},
    {"%ctaid.", "blockIdx."},
    {"%nctaid.", "gridDim."},
    {"%laneid", "::emu::lane()"},
    {"%warpid", "::emu::thread_number() / 32"},
    {"%nwarpid", "64"},
    {"WARP_SZ", "32"},
    {"%lanemask_eq", "1u << ::emu::lane()"},
    {"%lanemask_lt", "(1u << ::emu::lane()) - 1"},
    {"%lanemask_le", "(2u << ::emu::lane()) - 1"},
    {"%lanemask_ge", "~0u << ::emu::lane()"},
    {"%lanemask_gt", "~1u << ::emu::lane()"},
    {"%smid", "emu_placement().multiprocessor"},
    {"%nsmid", "emu_placement().multiprocessors"},
    {"%dynamic_smem_size", "emu_placement().dynamic_shared_bytes"},
    {"%clusterid.", "emu_placement().cluster."},
    {"%nclusterid.", "emu_placement().clusters."},
    {"%cluster_ctaid.", "emu_placement().block."},
    {"%cluster_nctaid.", "emu_placement().blocks."},
    {"%cluster_ctarank", "emu_placement().rank"},
    {"%cluster_nctarank", "emu_placement().ranks"},
    {"%clock", "(unsigned)emu_clock_in_kernel()"},
    {"%clock64", "emu_clock_in_kernel()"},
    {"%globaltimer", "emu_clock_in_kernel()"},
};

static const char *special_register(const char *name) {
    for (size_t i = 0; i < COUNT_OF(special_registers); i++) {
        const char *known = special_registers[i][0];
        if (starts_with(name, known) &&
            (ends_with(known, ".") ? is_one_of(name + strlen(known), "x y z") : equal(name, known)))
            return format("(%s%s)", special_registers[i][1], name + strlen(known));
    }
    return NULL;
}

// The C++ variable of an operand or a declared register. Null for any other word.
static const char *variable_for(Translator *translator, const char *name) {
    if (name[0] == '%' && name[1] && !name[1 + strspn(name + 1, "0123456789")]) {
        if (strtol(name + 1, NULL, 10) < translator->operand_count)
            return format("emu_operand_%s", name + 1);
        return refuse(translator, format("this asm statement has no operand %s", name));
    }
    for (size_t i = translator->registers.count; i-- > 0;)
        if (equal(translator->registers.items[i], name)) return format("emu_register_%zu", i);
    return NULL;
}

// A real constant takes the type of the instruction's sources. With untyped bits, it keeps its own.
static const char *real_literal(double value, const Mnemonic *mnemonic, bool is_double) {
    const Type type = mnemonic->types[mnemonic->types[1].bits != 0];
    union {
        double wide;
        float narrow;
        uint64_t bits;
    } real = {.bits = 0};
    if (type.kind == DOUBLE || (type.bits == 64 && is_double))
        real.wide = value;
    else
        real.narrow = (float)value;
    return format("%lluull", (unsigned long long)real.bits);
}

// 0f and 0d give a real's bits. Those of a NaN must stay as they are, if the type does.
static const char *exact_literal(const char *word, bool is_negated, const Mnemonic *mnemonic) {
    const bool is_double = tolower((unsigned char)word[1]) == 'd';
    const Type type = mnemonic->types[mnemonic->types[1].bits != 0];
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } real = {strtoull(word + 2, NULL, 16) ^ (uint64_t)is_negated << (is_double ? 63 : 31)};
    if (type.kind != (is_double ? FLOAT : DOUBLE))
        return format("%lluull", (unsigned long long)real.bits);
    return real_literal(is_double ? real.wide : real.narrow, mnemonic, is_double);
}

static bool is_real_literal(const char *at) {
    const bool is_exact = at[0] == '0' && at[1] && strchr("fFdD", at[1]);
    const char *after = at + strspn(at, "0123456789");
    return is_exact || (after > at && *after && strchr(".eE", *after)) ||
           (*at == '.' && isdigit((unsigned char)at[1]));
}

// The sign of an exponent, as in 1e-3, is no operator.
static const char *read_real(Translator *translator, bool is_negated, const Mnemonic *mnemonic) {
    const char *start = translator->at - strlen(translator->word);
    if (start[0] == '0' && isalpha((unsigned char)start[1]) && !strchr("eE", start[1]))
        return exact_literal(advance(translator), is_negated, mnemonic);
    char *end;
    const double value = strtod(start, &end);
    if (end > translator->at) translator->at = end;
    advance(translator);
    return real_literal(is_negated ? -value : value, mnemonic, true);
}

// Whole numbers are spelled as in C, and have 64 bits. So do the expressions that join them.
static const char *read_term(Translator *translator, const Mnemonic *mnemonic) {
    const bool is_negated =
        equal(translator->word, "-") && is_real_literal(past_spaces(translator->at));
    if (is_negated) advance(translator);
    if (is_real_literal(translator->word)) return read_real(translator, is_negated, mnemonic);

    const char *word = advance(translator), *variable = variable_for(translator, word);
    if (variable) return variable;
    if (equal(word, "_")) return "0";
    if (isdigit((unsigned char)*word)) return format("%sll", word);
    if (is_one_of(word, "+ - * / % ! ~ ( ) < > & | ^ = ? :")) return word;
    if (is_one_of(word, ".s64 .u64")) return word[1] == 's' ? "__int64_t" : "__uint64_t";
    return special_register(word)
               ?: refuse(translator,
                         format("the emulator lacks %s in PTX: it is no operand, special "
                                "register, or register of this asm statement",
                                word));
}

// After a register, | parts two results. Anywhere else it is an operator.
static bool ends_value(const Translator *translator, const char *value) {
    return is_one_of(translator->word, ", ;") ||
           (equal(translator->word, "|") && (equal(value, "0") || starts_with(value, "emu_")));
}

// An operand is one value or several, as in {a, b}, d|p and [map, {x, y}]. Returns how many.
static int read_operand(Translator *translator, const Mnemonic *mnemonic, List *values) {
    int count = 0, depth = 0;
    do {
        const char *value = "";
        while (!has_ended(translator) && !ends_value(translator, value)) {
            const int step =
                is_one_of(translator->word, "{ [") - is_one_of(translator->word, "} ]");
            if (depth + step < 0) break;
            depth += step;
            if (step) advance(translator);
            if (!step) value = format("%s%s", value, read_term(translator, mnemonic));
        }
        LIST_ADD(values, *value ? value : refuse(translator, "this PTX has an empty operand"));
    } while (++count < MOST_VALUES &&
             (accept(translator, "|") || (depth > 0 && accept(translator, ","))));
    return count;
}

// ---- Statements

static void emit(Translator *translator, const char *code) {
    text_add_string(&translator->code, code);
}

static bool is_variable(const char *value) {
    return (starts_with(value, "emu_operand_") || starts_with(value, "emu_register_")) &&
           !strpbrk(value, "+-*/<>&");
}

static void check_mnemonic(Translator *translator, const char *text, Mnemonic *mnemonic) {
    const bool is_known = mnemonic_decode(text, mnemonic);
    translator->result.looks_like_ptx |=
        is_known || (isalpha((unsigned char)*text) && strchr(text, '.'));
    if (!is_known) {
        refuse(translator, format("the emulator lacks the PTX instruction %s", text));
        return;
    }
    const Rewriting *how = translator->how;
    const Architecture needs =
        how->is_architecture_named ? mnemonic_first_architecture(mnemonic) : mnemonic->needs;
    if (needs == SM_90A ? how->architecture != SM_90A : how->architecture < needs)
        refuse(translator, format("%s needs %s: build with -arch=sm_%s", text,
                                  needs >= SM_90 ? "a Hopper" : "a later GPU",
                                  needs == SM_90A ? "90a" : format("%d", needs)));
}

// Only the first operand can be a result.
static void read_instruction(Translator *translator, const char *text) {
    Mnemonic mnemonic = {0};
    check_mnemonic(translator, text, &mnemonic);
    List values = {0};
    const char *lengths = "";
    unsigned operands = 0, predicates = 0;
    size_t results = 0;
    for (bool more = !equal(translator->word, ";"); more && !has_ended(translator);) {
        lengths = format("%s\\%o", lengths, read_operand(translator, &mnemonic, &values));
        const char *last = values.items[values.count - 1];
        predicates |= (unsigned)list_has(&translator->predicates, last + (*last == '!'))
                      << operands % 32;
        if (operands++ == 0) results = values.count;
        more = accept(translator, ",");
    }
    if (operands < mnemonic.fewest_operands || operands > MOST_OPERANDS)
        refuse(translator, format("%s does not take %u operands", text, operands));
    const Token *keyword = translator->keyword;
    emit(translator,
         format("{ static EmuInstruction emu_instruction = {\"%s\", \"%s\", %u, {%s, %d}, "
                "%d, 0}; __uint64_t emu_values[] = {",
                text, lengths, predicates, keyword->file, keyword->line, keyword->is_system));
    FOR_EACH_STRING (value, values)
        emit(translator, format("(__uint64_t)(%s), ", value));
    emit(translator, "0}; emu_ptx(&emu_instruction, emu_values);");
    for (size_t i = 0; i < results; i++)
        if (is_variable(values.items[i]))
            emit(translator, format(" %s = emu_values[%zu];", values.items[i], i));
    emit(translator, " } ");
}

static const char *label_for(Translator *translator, const char *name) {
    List *labels = &translator->labels;
    size_t i = 0;
    while (i < labels->count && !equal(labels->items[i], name))
        i++;
    if (i == labels->count) LIST_ADD(labels, name);
    return format("emu_label_%zu", i);
}

// As in `.reg .b32 sum, t<4>;`, which declares t0 to t3.
static void read_declaration(Translator *translator, const char *directive) {
    const size_t first = translator->registers.count;
    bool is_predicate = ends_with(directive, ".pred");
    while (*translator->word == '.')
        is_predicate |= equal(advance(translator), ".pred");
    do {
        const char *name = advance(translator);
        const long count = accept(translator, "<") ? strtol(advance(translator), NULL, 10) : -1;
        accept(translator, ">");
        if (count < 0) LIST_ADD(&translator->registers, name);
        for (long i = 0; i < count && i < MOST_NAMES; i++)
            LIST_ADD(&translator->registers, format("%s%ld", name, i));
    } while (accept(translator, ","));
    for (size_t i = first; is_predicate && i < translator->registers.count; i++)
        LIST_ADD(&translator->predicates, format("emu_register_%zu", i));
}

static void read_statement(Translator *translator) {
    if (accept(translator, "@")) {
        const char *sign = accept(translator, "!") ? "!" : "";
        emit(translator, format("if (%s%s) ", sign, read_term(translator, &(Mnemonic){0})));
    }
    const char *first = advance(translator);
    if (accept(translator, ":")) {
        emit(translator, format("%s:; ", label_for(translator, first)));
        return;
    }
    if (equal(first, ".reg") || starts_with(first, ".reg."))
        read_declaration(translator, first);
    else if (is_one_of(first, "bra bra.uni"))
        emit(translator, format("goto %s; ", label_for(translator, advance(translator))));
    else if (equal(first, ".pragma"))
        translator->at += strcspn(translator->at, ";"), advance(translator);
    else
        read_instruction(translator, first);
    if (!accept(translator, ";")) refuse(translator, format("a ; is missing after %s", first));
}

// A register lasts to the end of the braces that it is declared in.
static void read_statements(Translator *translator) {
    size_t outer_counts[MOST_NAMES], depth = 0;
    List *registers = &translator->registers;
    while (!has_ended(translator)) {
        if (depth < MOST_NAMES && accept(translator, "{")) {
            outer_counts[depth++] = registers->count;
        } else if (accept(translator, "}")) {
            for (size_t i = depth ? outer_counts[--depth] : 0; i < registers->count; i++)
                registers->items[i] = "";
        } else if (!accept(translator, ";")) {
            read_statement(translator);
        }
    }
}

Translation ptx_translate(const char *text, int operand_count, const Token *keyword,
                          const Rewriting *how) {
    Translator translator = {
        .at = text, .operand_count = operand_count, .keyword = keyword, .how = how};
    emit(&translator, "");
    advance(&translator);
    read_statements(&translator);
    Text whole = text_from("{ ");
    for (size_t i = 0; i < translator.labels.count; i++)
        TEXT_PRINT(&whole, "__label__ emu_label_%zu; ", i);
    for (size_t i = 0; i < translator.registers.count; i++)
        TEXT_PRINT(&whole, "__uint64_t emu_register_%zu = 0; ", i);
    translator.result.code = format("%s%s}", whole.bytes, translator.code.bytes);
    return translator.result;
}
