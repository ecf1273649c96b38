// Reads the list of a class.
#ifndef GRADER_ROSTER_H
#define GRADER_ROSTER_H

#include "spreadsheet.h"

typedef struct Entrant {
    const char *name, *id, *team; // each may be empty
    List ids, names;              // as keys
    bool is_late, is_matched;
    const char *mark, *last_graded; // as the gradebook has them, or empty
    double full_marks;              // 0 unless the roster says
} Entrant;

typedef struct Roster {
    Entrant *items;
    size_t count;
    const char *column; // the heading of Canvas's column for this title, or null
    bool is_of_teams;   // Moodle's worksheet, for work that teams hand in
} Roster;

// Exits with a message if it cannot be understood.
Roster roster_read(const char *path, const char *title);

#endif
