#include "program.h"

const char *const part_names[PARTS] = {"gpu", "host", "fast", "checked"};

Unit *program_add_unit(Program *program) {
    program->units = scratch_grow(program->units, &program->unit_capacity, program->unit_count + 1,
                                  sizeof(Unit));
    return &program->units[program->unit_count++];
}
