// One array of a still picture, as some of the threads see it.
#ifndef EMU_STILL_ARRAY_H
#define EMU_STILL_ARRAY_H

#include "formats.h"

enum { ANY = -1 };

// Which accesses stand out.
typedef struct View {
    const DrawnLaunch *launch;
    const DrawnFinding *finding; // or null
    int64_t block, warp, thread, phase;
    Lines lines; // none means all
    bool shows_values, shows_lanes;
    const DrawnAccess *only_turn; // one of the one request to show, or null
} View;

bool view_has_block(const View *view, const DrawnBlock *block);
bool view_has_line(const View *view, EmuSite line);
bool view_has(const View *view, const DrawnBlock *block, const DrawnAccess *access);

void draw_array(Figure *figure, const View *view, size_t number);

#endif
