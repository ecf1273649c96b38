// What there is to show, and the settings that say how.
#ifndef LADDER_SHOW_H
#define LADDER_SHOW_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { DISPLAY_DEFAULT_FRAMES = 44, DISPLAY_MAX_FRAMES = 1000000, DISPLAY_FRAME_RATE = 60 };

// RGBA bytes, with row 0 at the bottom. Alpha is ignored.
typedef struct DisplayPicture {
    unsigned char *pixels;
    int width, height;
} DisplayPicture;

// Any callback may be null. Each gets `data`.
typedef struct DisplayShow {
    DisplayPicture picture;
    void *data;
    void (*draw_frame)(void *data, int tick); // makes it an animation
    void (*on_exit)(void *data);
    void (*on_drag)(void *data, int x0, int y0, int x1, int y1); // in pixels from the top left
} DisplayShow;

// A program that leaves these zero is steered by LADDER_OUTPUT and LADDER_FRAMES alone.
typedef struct DisplaySettings {
    const char *name;   // of the window, and of NAME.png; by default the program's
    const char *output; // save here and open no window
    bool unseen;        // without `output`, neither a window nor a file
    int frames;
    int exit_status;

    // What makes the window interactive. After each, the window calls `redraw` or draws a frame.
    const char *(*caption)(void);
    void (*next_kernel)(void);
    void (*pan)(double right, double up);            // in pixels
    void (*zoom)(double factor, double x, double y); // about a pixel, counted from the bottom left
    void (*view_settled)(void);
    void (*redraw)(void);
    double still_seconds; // what drawing the first still picture took

    const char *input; // a file that the picture must not replace
} DisplaySettings;

extern DisplaySettings display_settings;

// Zeroed pixels for a picture. Exits with a message if the size is absurd or memory runs out.
unsigned char *display_allocate(int width, int height);

#ifdef __cplusplus
}
#endif

#endif
