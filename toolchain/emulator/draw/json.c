// The drawing for programs. docs/drawing.md has its fields.
#include <inttypes.h>

#include "common/base/escape.h"
#include "formats.h"

static void write_access(FILE *file, const DrawnLaunch *launch, const DrawnBlock *block,
                         const DrawnAccess *access) {
    const DrawnArray *array = &launch->arrays.items[access->array];
    fprintf(file, "{\"line\": %d, \"kind\": \"%s\", \"space\": \"%s\", \"array\": %s",
            site_of(access)->line.line, verb_names[site_of(access)->verb],
            space_names[array->space], JSON(array->name));
    fprintf(file,
            ", \"block\": %" PRIu64 ", \"thread\": %u, \"phase\": %u, \"offset\": %" PRId64
            ", \"bytes\": %u%s}",
            block->number, access->thread, access->phase, access->offset, access->bytes,
            is_outside(array, access) ? ", \"outside\": true" : "");
}

static void write_launch(FILE *file, const DrawnLaunch *launch) {
    const dim3 grid = launch->grid, block = launch->block;
    fprintf(file,
            "{\"kernel\": %s, \"number\": %" PRIu64
            ", \"grid\": [%u, %u, %u], \"block\": [%u, %u, %u], \"complete\": %s,\n \"arrays\": [",
            JSON(launch->kernel->name), launch->number, grid.x, grid.y, grid.z, block.x, block.y,
            block.z, JSON_BOOL(launch_is_complete(launch)));
    for (size_t i = 0; i < launch->arrays.count; i++) {
        const DrawnArray *array = &launch->arrays.items[i];
        fprintf(file,
                "%s{\"name\": %s, \"space\": \"%s\", \"bytes\": %zu, \"cell_bytes\": %zu, "
                "\"width\": %s}",
                i ? ", " : "", JSON(array->name), space_names[array->space], array->bytes,
                array->cell_bytes, array->is_matrix ? phrase("%zu", array->width).text : "null");
    }
    const char *separator = "\n  ";
    fputs("],\n \"accesses\": [", file);
    for (size_t b = 0; b < launch->blocks.count; b++)
        FOR_EACH (access, launch->blocks.items[b]->accesses) {
            fputs(separator, file);
            write_access(file, launch, launch->blocks.items[b], access);
            separator = ",\n  ";
        }
    fputs("]}", file);
}

void drawing_write_json(FILE *file, size_t budget) {
    (void)budget;
    fprintf(file, "{\"launch_count\": %" PRIu64 ", \"findings\": [", drawing.launch_count);
    for (size_t i = 0; i < drawing.findings.count; i++)
        fprintf(file, "%s%s", i ? ", " : "", JSON(drawing.findings.items[i].text));
    fputs("],\n\"launches\": [", file);
    for (size_t i = 0; i < drawing.launches.count; i++) {
        fputs(i ? ",\n" : "\n", file);
        write_launch(file, drawing.launches.items[i]);
    }
    fputs("]}\n", file);
}
