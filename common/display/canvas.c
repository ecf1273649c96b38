#include "canvas.h"

#include <GL/freeglut.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_WINDOW = 64, LARGEST_TEXTURE = 4096, TEXT_MARGIN = 12 };

typedef struct Placement {
    int window_width, window_height;
    double scale, left, bottom;
} Placement;

static double scale_to_fit(DisplayPicture picture, double width, double height) {
    return fmin(width / picture.width, height / picture.height);
}

static Placement place(DisplayPicture picture) {
    const int width = glutGet(GLUT_WINDOW_WIDTH), height = glutGet(GLUT_WINDOW_HEIGHT);
    const double scale = scale_to_fit(picture, fmax(width, 1), fmax(height, 1));
    return (Placement){width, height, scale, floor((width - scale * picture.width) / 2),
                       floor((height - scale * picture.height) / 2)};
}

void canvas_open(DisplayPicture picture, const char *title) {
    int count = 1;
    char *arguments[] = {(char *)title, NULL};
    glutInit(&count, arguments);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    const int screen_width = glutGet(GLUT_SCREEN_WIDTH),
              screen_height = glutGet(GLUT_SCREEN_HEIGHT);
    const double visible = fmax(1, scale_to_fit(picture, SMALLEST_WINDOW, SMALLEST_WINDOW));
    const double scale = fmin(visible, scale_to_fit(picture, screen_width, screen_height));
    const int width = (int)fmax(1, scale * picture.width),
              height = (int)fmax(1, scale * picture.height);
    glutInitWindowSize(width, height);
    glutInitWindowPosition((screen_width - width) / 2, (screen_height - height) / 2);
    glutCreateWindow(title);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
}

static void upload(const void *pixels, int width, int height) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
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
    const int height = glutBitmapHeight(GLUT_BITMAP_9_BY_15);
    int bottom = window_height - 2 * TEXT_MARGIN;
    for (const char *at = lines; *at; at++)
        bottom -= *at == '\n' ? height : 0;
    glColor3f(0.1f, 0.1f, 0.1f);
    glRecti(0, bottom,
            glutBitmapLength(GLUT_BITMAP_9_BY_15, (const unsigned char *)lines) + 2 * TEXT_MARGIN,
            window_height);
    glColor3f(1, 1, 1);
    glRasterPos2i(TEXT_MARGIN, window_height - TEXT_MARGIN - height + 4);
    glutBitmapString(GLUT_BITMAP_9_BY_15, (const unsigned char *)lines);
}

void canvas_draw(DisplayPicture picture, const char *lines) {
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const Placement at = place(picture);
    glViewport(0, 0, at.window_width, at.window_height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluOrtho2D(0, at.window_width, 0, at.window_height);
    glClear(GL_COLOR_BUFFER_BIT);

    load_texture(picture);
    glEnable(GL_TEXTURE_2D);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        glTexCoord2iv(corners[i]);
        glVertex2d(at.left + corners[i][0] * at.scale * picture.width,
                   at.bottom + corners[i][1] * at.scale * picture.height);
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
    if (lines) draw_text(lines, at.window_height);
    glutSwapBuffers();
}

Point canvas_to_picture(DisplayPicture picture, int x, int y) {
    const Placement at = place(picture);
    const double top = at.window_height - at.bottom - at.scale * picture.height;
    return (Point){(x - at.left) / at.scale, (y - top) / at.scale};
}
