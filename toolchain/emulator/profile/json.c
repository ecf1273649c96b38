// The profile for programs. docs/profile.md lists the fields.
#include <inttypes.h>

#include "common/base/escape.h"
#include "counter.h"
#include "formats.h"
#include "sample.h"
#include "verdict.h"

static void write_access(FILE *file, const uint64_t *of, Counter loads, const char *space,
                         const char *piece) {
    fprintf(file, ", \"%s\": {", space);
    for (Counter kind = loads; kind <= loads + GLOBAL_STORES; kind += GLOBAL_STORES)
        fprintf(file,
                "%s: {\"requests\": %" PRIu64 ", \"%s\": %" PRIu64 ", \"ideal_%s\": %" PRIu64 "}",
                kind == loads ? "\"load\"" : ", \"store\"", of[kind], piece, of[kind + PIECES],
                piece, of[kind + IDEAL_PIECES]);
    fputc('}', file);
}

static void write_counts(FILE *file, const Counts *counts) {
    const uint64_t *of = counts->of;
    fprintf(file, ", \"active_lanes\": %.2f", counts_active_lanes(counts));
    write_access(file, of, GLOBAL_LOADS, "global", "sectors");
    write_access(file, of, SHARED_LOADS, "shared", "wavefronts");
    fprintf(file,
            ", \"atomics\": {\"requests\": %" PRIu64 ", \"operations\": %" PRIu64
            ", \"collisions\": %" PRIu64 "}",
            of[ATOMIC_REQUESTS], of[ATOMICS], of[ATOMIC_COLLISIONS]);
    fprintf(file,
            ", \"constant\": {\"requests\": %" PRIu64 ", \"differing\": %" PRIu64
            ", \"addresses\": %" PRIu64 "}",
            of[CONSTANT_REQUESTS], of[CONSTANT_DIFFERING], of[CONSTANT_ADDRESSES]);
    fprintf(file,
            ", \"branches\": %" PRIu64 ", \"divergent_branches\": %" PRIu64
            ", \"barriers\": %" PRIu64,
            of[BRANCHES], of[DIVERGENT_BRANCHES], of[BARRIERS]);
    for (size_t i = 0; counter_at(i); i++)
        fprintf(file, ", \"%s\": %" PRIu64, counter_at(i)->key, of[FIRST_REGISTERED + i]);
}

static void write_estimate(FILE *file, const Estimate *estimate) {
    static const char *const keys[QUANTITIES] = {[INSTRUCTIONS] = "instructions",
                                                 [FLOAT_INSTRUCTIONS] = "float_instructions",
                                                 [DOUBLE_INSTRUCTIONS] = "double_instructions",
                                                 [SPECIAL_INSTRUCTIONS] = "special_instructions",
                                                 [INTEGER_INSTRUCTIONS] = "integer_instructions",
                                                 [FLOAT_FLOPS] = "float_flops",
                                                 [DOUBLE_FLOPS] = "double_flops",
                                                 [TENSOR_FLOPS] = "tensor_flops",
                                                 [L1_HITS] = "l1_hits",
                                                 [L2_HITS] = "l2_hits",
                                                 [MEMORY_BYTES] = "memory_bytes",
                                                 [DEPENDENT_LOADS] = "dependent_loads",
                                                 [SAME_ADDRESS_ATOMICS] = "same_address_atomics"};
    const char *separator = ",\n   \"work\": {";
    for (Quantity kind = 0; kind < QUANTITIES; kind++) {
        if (!keys[kind]) continue;
        fprintf(file, "%s\"%s\": %.0f", separator, keys[kind], estimate->demand.of[kind]);
        separator = ", ";
    }
    fprintf(
        file,
        "},\n   \"estimate\": {\"card\": %s, \"measured\": %s, \"us\": %.3f, \"floor_us\": %.3f, "
        "\"limit\": \"%s\", \"limits\": {",
        JSON(card.name), JSON_BOOL(card.is_measured), estimate->us, estimate->floor_us,
        limit_names[estimate_limit(estimate)].key);
    for (Limit limit = 0; limit < LIMITS; limit++)
        fprintf(file, "%s\"%s\": %.3f", limit ? ", " : "", limit_names[limit].key,
                estimate->limits[limit]);
    fputs("}}", file);
}

static void write_site(FILE *file, size_t position, EmuSite site) {
    fprintf(file, "%s\n    {\"file\": %s, \"line\": %d", position ? "," : "", JSON(site.file),
            site.line);
}

static void write_shape(FILE *file, const Summary *summary, const Shape *shape) {
    const Fit fit = summary_fit(summary, shape);
    fprintf(file,
            "{\"launches\": %" PRIu64
            ", \"grid\": [%u, %u, %u], \"block\": [%u, %u, %u], \"shared_bytes\": %zu, "
            "\"partial_warps\": %" PRIu64
            ", \"h100_waves\": %.4g, \"occupancy\": %.4g, \"limited_by\": \"%s\"}",
            shape->launches, shape->grid.x, shape->grid.y, shape->grid.z, shape->block.x,
            shape->block.y, shape->block.z,
            summary->tally->kernel->static_shared_bytes + shape->shared_bytes,
            fit.idle_lanes ? volume(shape->grid) : 0, fit.h100_waves, fit.occupancy,
            fit.residency.limited_by);
}

static void write_kernel(FILE *file, const Summary *summary) {
    const KernelTally *tally = summary->tally;
    fprintf(file,
            "\n  {\"name\": %s, \"launches\": %" PRIu64 ", \"sampled\": %s, \"registers\": %s",
            JSON(summary->name), tally->launches, JSON_BOOL(tally->sampled),
            summary->registers ? phrase("%u", summary->registers).text : "null");
    write_counts(file, &summary->counts);
    write_estimate(file, &tally->estimate);
    fputs(",\n   \"shapes\": [", file);
    for (size_t i = 0; i < tally->shapes.count; i++) {
        if (i) fputs(", ", file);
        write_shape(file, summary, &tally->shapes.items[i]);
    }
    fputs("],\n   \"advice\": [", file);
    size_t written = 0;
    FOR_EACH (advice, summary->advice) {
        if (advice->is_remark) continue;
        write_site(file, written++, advice->line->site);
        fprintf(file, ", \"saving\": %.2f, \"waste\": %s, \"fix\": %s, \"array\": %s}",
                advice->saving, JSON(advice->fault.text), JSON(advice->fix.text),
                JSON(advice->worst->array));
    }
    fputs("],\n   \"lines\": [", file);
    for (size_t i = 0; i < summary->lines.count; i++) {
        write_site(file, i, summary->lines.items[i].site);
        write_counts(file, &summary->lines.items[i].counts);
        fputc('}', file);
    }
    fputs("]}", file);
}

void write_json(FILE *file, const Summaries *summaries) {
    fputs("{\"kernels\": [", file);
    for (size_t i = 0; i < summaries->count; i++) {
        if (i) fputc(',', file);
        write_kernel(file, &summaries->items[i]);
    }
    fputs("],\n \"steps\": [", file);
    const char *separator = "";
    FOR_EACH (step, tallies.steps) {
        if (step->has_findings) continue;
        fprintf(file, "%s\n  {\"name\": %s, \"threads\": %" PRIu64 ", \"sampled\": %s", separator,
                JSON(step->name), step->threads, JSON_BOOL(step->sampled));
        write_counts(file, &step->counts);
        write_estimate(file, &step->estimate);
        fputc('}', file);
        separator = ",";
    }
    fprintf(file, "],\n \"results_valid\": %s}\n", sample_has_left_work_out() ? "false" : "true");
}
