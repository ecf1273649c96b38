#include "canvas.h"

#include <GL/freeglut.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "opengl.h"

enum { SMALLEST_WINDOW = 64, LARGEST_TEXTURE = 4096, TEXT_MARGIN = 12 };

typedef struct Placement {
    int window_width, window_height;
    double scale, left, bottom;
} Placement;

static double scale_to_fit(DisplayPicture picture, double width, double height) {
    return fmin(width / picture.width, height / picture.height);
}

static Placement place(DisplayPicture picture) {
    const int width = LOADED(glutGet)(GLUT_WINDOW_WIDTH),
              height = LOADED(glutGet)(GLUT_WINDOW_HEIGHT);
    const double scale = scale_to_fit(picture, fmax(width, 1), fmax(height, 1));
    return (Placement){width, height, scale, floor((width - scale * picture.width) / 2),
                       floor((height - scale * picture.height) / 2)};
}

void canvas_open(DisplayPicture picture, const char *title) {
    int count = 1;
    char *arguments[] = {(char *)title, NULL};
    LOADED(glutInit)(&count, arguments);
    LOADED(glutInitDisplayMode)(GLUT_DOUBLE | GLUT_RGB);
    const int screen_width = LOADED(glutGet)(GLUT_SCREEN_WIDTH),
              screen_height = LOADED(glutGet)(GLUT_SCREEN_HEIGHT);
    const double visible = fmax(1, scale_to_fit(picture, SMALLEST_WINDOW, SMALLEST_WINDOW));
    const double scale = fmin(visible, scale_to_fit(picture, screen_width, screen_height));
    const int width = (int)fmax(1, scale * picture.width),
              height = (int)fmax(1, scale * picture.height);
    LOADED(glutInitWindowSize)(width, height);
    LOADED(glutInitWindowPosition)((screen_width - width) / 2, (screen_height - height) / 2);
    LOADED(glutCreateWindow)(title);
    LOADED(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    LOADED(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    LOADED(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    LOADED(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    LOADED(glTexEnvi)(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
}

static void upload(const void *pixels, int width, int height) {
    LOADED(glTexImage2D)
    (GL_TEXTURE_2D, 0, GL_RGB, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

// Of a picture too large for a texture, every n-th pixel is shown.
static void load_texture(DisplayPicture picture) {
    const int step = (int)ceil(1 / scale_to_fit(picture, LARGEST_TEXTURE, LARGEST_TEXTURE));
    if (step <= 1) {
        upload(picture.pixels, picture.width, picture.height);
        return;
    }
    const int width = (picture.width + step - 1) / step,
              height = (picture.height + step - 1) / step;
    const uint32_t *all = (const uint32_t *)picture.pixels;
    uint32_t *some = (uint32_t *)display_allocate(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            some[y * width + x] = all[((size_t)y * picture.width + x) * step];
    upload(some, width, height);
    free(some);
}

static void draw_text(const char *lines, int window_height) {
    const int height = LOADED(glutBitmapHeight)(LOADED(glutBitmap9By15));
    int bottom = window_height - 2 * TEXT_MARGIN;
    for (const char *at = lines; *at; at++)
        bottom -= *at == '\n' ? height : 0;
    LOADED(glColor3f)(0.1f, 0.1f, 0.1f);
    LOADED(glRecti)
    (0, bottom,
     LOADED(glutBitmapLength)(LOADED(glutBitmap9By15), (const unsigned char *)lines) +
         2 * TEXT_MARGIN,
     window_height);
    LOADED(glColor3f)(1, 1, 1);
    LOADED(glRasterPos2i)(TEXT_MARGIN, window_height - TEXT_MARGIN - height + 4);
    LOADED(glutBitmapString)(LOADED(glutBitmap9By15), (const unsigned char *)lines);
}

void canvas_draw(DisplayPicture picture, const char *lines) {
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const Placement at = place(picture);
    LOADED(glViewport)(0, 0, at.window_width, at.window_height);
    LOADED(glMatrixMode)(GL_PROJECTION);
    LOADED(glLoadIdentity)();
    LOADED(glOrtho)(0, at.window_width, 0, at.window_height, -1, 1);
    LOADED(glClear)(GL_COLOR_BUFFER_BIT);

    load_texture(picture);
    LOADED(glEnable)(GL_TEXTURE_2D);
    LOADED(glBegin)(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        LOADED(glTexCoord2iv)(corners[i]);
        LOADED(glVertex2d)
        (at.left + corners[i][0] * at.scale * picture.width,
         at.bottom + corners[i][1] * at.scale * picture.height);
    }
    LOADED(glEnd)();
    LOADED(glDisable)(GL_TEXTURE_2D);
    if (lines) draw_text(lines, at.window_height);
    LOADED(glutSwapBuffers)();
}

Point canvas_to_picture(DisplayPicture picture, int x, int y) {
    const Placement at = place(picture);
    const double top = at.window_height - at.bottom - at.scale * picture.height;
    return (Point){(x - at.left) / at.scale, (y - top) / at.scale};
}
