#include "summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "events/source_line.h"
#include "runtime/register_counts.h"

// Fewer loads of each element than this are not worth a tile.
enum { LEAST_REREADS = 8 };

static EmuSite line_of(const Site *site, const EmuKernel *kernel) {
    EmuSite line = site->line;
    for (int i = 0; i < SITE_CALLS && !line.file; i++)
        line = source_line_of_call(site->calls[i]);
    return line.file ? line : kernel->site;
}

static EmuSite without_dots(EmuSite site) {
    while (strncmp(site.file, "./", 2) == 0)
        site.file += 2;
    return site;
}

static int in_source_order(const void *left, const void *right) {
    const EmuSite a = ((const Line *)left)->site, b = ((const Line *)right)->site;
    return strcmp(a.file, b.file) ? strcmp(a.file, b.file) : a.line - b.line;
}

static void add_reread_array(Line *line, const Site *site) {
    const uint64_t *of = site->counts.of;
    if (!of[SPANNED_BYTES] || of[LOADED_BYTES] < LEAST_REREADS * of[SPANNED_BYTES]) return;
    if (2 * site->early_repeats < site->early_loads) return; // a tile serves only its own block
    line->rereads = fmax(line->rereads, (double)of[LOADED_BYTES] / (double)of[SPANNED_BYTES]);
    const char *name = site->worst.array;
    if (!line->reread[0] || !*line->reread[0] || strcmp(line->reread[0], name) == 0)
        line->reread[0] = name;
    else if (*name)
        line->reread[1] = name;
    // The order of a line's loads is up to the compiler.
    const char *first = line->reread[0], *second = line->reread[1];
    if (second && strcmp(first, second) > 0) line->reread[0] = second, line->reread[1] = first;
}

static void add_site(Summary *summary, const Site *site) {
    Line key = {.site = without_dots(line_of(site, summary->tally->kernel))},
         *line = summary->lines.items;
    while (line < summary->lines.items + summary->lines.count && in_source_order(line, &key) != 0)
        line++;
    if (line == summary->lines.items + summary->lines.count) *(line = APPEND(summary->lines)) = key;
    counts_add(&line->counts, &site->counts, 1);
    counts_add(&summary->counts, &site->counts, 1);
    WorstRequest *worst = &line->worst_requests[site->worst.request.kind];
    if (site->worst.request.lanes && (!worst->request.lanes || site->worst.waste > worst->waste))
        *worst = site->worst;
    add_reread_array(line, site);
}

// The C++ library's, which every program with a kernel has.
char *__cxa_demangle(const char *name, char *into, size_t *room, int *status) __attribute__((weak));

// Instances of one template are told apart by their arguments, as in "mm<32>".
static const char *name_of(const EmuKernel *kernel) {
    size_t namesakes = 0;
    for (size_t k = 0; k < tallies.kernels.count; k++)
        namesakes += strcmp(tallies.kernels.items[k]->kernel->name, kernel->name) == 0;
    char *whole =
             namesakes > 1 && __cxa_demangle ? __cxa_demangle(kernel->key, NULL, NULL, NULL) : NULL,
         *name = whole ? strstr(whole, phrase("%s<", kernel->name).text) : NULL;
    if (!name) return free(whole), kernel->name;
    size_t length = strlen(kernel->name) + 1;
    for (int depth = 1; depth > 0 && name[length]; length++)
        depth += (name[length] == '<') - (name[length] == '>');
    memmove(whole, name, length);
    whole[length] = '\0';
    return whole;
}

Summaries summarise(void) {
    ARRAY_OF(const void *) calls = {0};
    for (size_t k = 0; k < tallies.kernels.count; k++)
        for (size_t s = 0; s < tallies.kernels.items[k]->sites.count; s++)
            for (int i = 0; i < SITE_CALLS; i++)
                *APPEND(calls) = tallies.kernels.items[k]->sites.items[s]->calls[i];
    source_lines_prepare(calls.items, calls.count);
    free(calls.items);

    Summaries summaries = {0};
    for (size_t k = 0; k < tallies.kernels.count; k++) {
        const KernelTally *tally = tallies.kernels.items[k];
        if (tally->has_findings) continue;
        Summary *summary = APPEND(summaries);
        *summary = (Summary){.tally = tally,
                             .name = name_of(tally->kernel),
                             .registers = register_count(tally->kernel)};
        summary->heading.site = without_dots(tally->kernel->site);
        for (size_t s = 0; s < tally->sites.count; s++)
            if (tally->sites.items[s]->counts.of[WARP_STEPS] ||
                tally->sites.items[s]->counts.of[BARRIERS])
                add_site(summary, tally->sites.items[s]);
        if (summary->lines.count)
            qsort(summary->lines.items, summary->lines.count, sizeof(Line), in_source_order);
    }
    return summaries;
}

Fit summary_fit(const Summary *summary, const Shape *shape) {
    const unsigned threads = (unsigned)volume(shape->block),
                   warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
    const size_t shared_bytes = summary->tally->kernel->static_shared_bytes + shape->shared_bytes;
    const Residency residency = card_residency(threads, shared_bytes, summary->registers),
                    on_h100 = hardware_residency(h100, threads, shared_bytes, summary->registers);
    const double blocks = (double)volume(shape->grid);
    return (Fit){threads,
                 warps * WARP_SIZE - threads,
                 residency,
                 residency.blocks * warps / card.resident_warps,
                 blocks / GREATER(residency.blocks, 1) / card.multiprocessors,
                 blocks / GREATER(on_h100.blocks, 1) / h100.multiprocessors};
}

Phrase time_text(double microseconds) {
    const char *unit = microseconds < 999.5 ? "us" : microseconds < 999500 ? "ms" : "s";
    const double number = microseconds / (*unit == 'u' ? 1 : *unit == 'm' ? 1e3 : 1e6);
    return phrase("%.*f %s", number < 9.95, number, unit);
}

Phrase summary_describe(const Summary *summary, const Shape *shape) {
    const Fit fit = summary_fit(summary, shape);
    const Phrase partial =
        phrase(" Each block's last warp has %u idle lanes: make the block a multiple of 32.",
               fit.idle_lanes);
    const Phrase fill = fit.waves >= 1     ? phrase("fills the card %.1f times over", fit.waves)
                        : fit.waves < 0.01 ? phrase("fills under 1%% of the card")
                                           : phrase("fills %.0f%% of the card", 100 * fit.waves);
    return phrase("%s block%s of %s thread%s, which %s.%s Occupancy %.0f%%%s%s, %s.",
                  shape_text(shape->grid).text, volume(shape->grid) == 1 ? "" : "s",
                  shape_text(shape->block).text, fit.threads == 1 ? "" : "s", fill.text,
                  fit.idle_lanes ? partial.text : "", 100 * fit.occupancy,
                  fit.occupancy < 1 ? ", limited by " : "",
                  fit.occupancy < 1 ? fit.residency.limited_by : "",
                  summary->registers ? phrase("with %u registers a thread", summary->registers).text
                                     : "if registers allow (nvcc would tell)");
}

static Phrase shell_word(const char *word) {
    const bool is_plain =
        *word &&
        !word[strspn(word,
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=,./:^")];
    Phrase quoted = phrase("%s", is_plain ? word : "'");
    for (const char *at = word; !is_plain && *at; at++)
        quoted = phrase("%s%s", quoted.text,
                        *at == '\'' ? "'\\''" : (char[]){(unsigned char)*at < ' ' ? '?' : *at, 0});
    return is_plain ? quoted : phrase("%s'", quoted.text);
}

Phrase summary_ncu_command(void) {
    Phrase command = phrase("ncu --metrics "
                            "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum,l1tex__t_sectors_pipe_"
                            "lsu_mem_global_op_ld.sum,"
                            "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum,l1tex__t_sectors_pipe_"
                            "lsu_mem_global_op_st.sum,"
                            "memory_l1_wavefronts_shared,memory_l1_wavefronts_shared_ideal");
    for (char **word = emu_settings.arguments; word && *word; word++)
        if (strcmp(*word, "--card") == 0 && word[1])
            word++;
        else if (strncmp(*word, "--profile", 9) != 0 && strncmp(*word, "--card=", 7) != 0 &&
                 strcmp(*word, "--sample-only") != 0)
            command = phrase("%s %s", command.text, shell_word(*word).text);
    return command;
}
