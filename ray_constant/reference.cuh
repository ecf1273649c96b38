// The CPU's result, which every step must match. It shares no function with the kernels.
#pragma once

#include "kernels.cuh"

static Sphere random_sphere(void) {
    float u[7];
    for (int i = 0; i < 7; i++)
        u[i] = demo_next_uniform();
    return {u[0],           u[1], u[2], 1000 * u[3] - 500, 1000 * u[4] - 500, 1000 * u[5] - 500,
            100 * u[6] + 20};
}

static uchar4 trace_on_cpu(Scene scene, float ox, float oy) {
    uchar4 colour = make_uchar4(0, 0, 0, 255);
    float nearest = -INFINITY;
    for (const Sphere *s = scene.spheres; s < scene.spheres + scene.count; s++) {
        const float dx = ox - s->x, dy = oy - s->y;
        if (dx * dx + dy * dy > 2 * s->radius * s->radius) continue; // a clear miss, found cheaply
        const float q = fmaf(-dx, dx, fmaf(-dy, dy, s->radius * s->radius));
        if (q <= 0 || s->z + sqrtf(q) <= nearest) continue;
        nearest = s->z + sqrtf(q);
        const float light = 255 * sqrtf(q) / s->radius;
        colour = make_uchar4((unsigned char)(s->r * light), (unsigned char)(s->g * light),
                             (unsigned char)(s->b * light), 255);
    }
    return colour;
}

static void draw_on_cpu(unsigned char *pixels, Scene scene) {
    const int half = max(1, min(scene.width, scene.height) / 2);
#pragma omp parallel for
    for (int y = 0; y < scene.height; y++) {
        for (int x = 0; x < scene.width; x++) {
            const int across = x - scene.width / 2, up = y - scene.height / 2;
            ((uchar4 *)pixels)[(size_t)y * scene.width + x] = trace_on_cpu(
                scene, (float)across * 400 / (float)half, (float)up * 400 / (float)half);
        }
    }
}
