#include "register_counts.h"

#include <stdlib.h>
#include <string.h>

// A key is Z, the kernel's mangled name, and E with its local struct's. nvcc's symbol is _Z and
// that name, but with no L for static, or else the plain name for extern "C".
static bool is_symbol_of(const EmuKernel *kernel, const char *symbol, size_t length) {
    const char *key = kernel->key + (kernel->key[1] == 'L' ? 2 : 1);
    if (strncmp(symbol, "_Z", 2) != 0)
        return strlen(kernel->name) == length && strncmp(symbol, kernel->name, length) == 0;
    const size_t skipped = symbol[2] == 'L' ? 3 : 2;
    return strncmp(key, symbol + skipped, length - skipped) == 0 &&
           strcmp(key + length - skipped, "E10emu_kernel") == 0;
}

// In an unnamed namespace the compilers' symbols differ. Then one kernel of that name will do.
unsigned register_count(const EmuKernel *kernel) {
    const Phrase name = phrase("%zu%s", strlen(kernel->name), kernel->name);
    unsigned by_name = 0, namesakes = 0;
    for (const char *line = emu_settings.registers; line && *line;
         line += strcspn(line, "\n") + 1) {
        const size_t length = strcspn(line, " ");
        const unsigned count = (unsigned)strtoul(line + length, NULL, 10);
        if (is_symbol_of(kernel, line, length)) return count;
        if (!memmem(line, length, name.text, strlen(name.text))) continue;
        by_name = count;
        namesakes++;
    }
    return namesakes == 1 ? by_name : 0;
}
