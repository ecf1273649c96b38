// Both animations, drawn by float_to_color. With an argument, the one in device memory.
#include "common/book.h"
#include "common/cpu_anim.h"
#include "common/gpu_anim.h"

enum { SIDE = 96 };

struct Data {
    float *heat;
    unsigned char *pixels;
    CPUAnimBitmap *bitmap;
    int last_tick;
};

__global__ void warm(float *heat, int tick) {
    heat[blockIdx.x * SIDE + threadIdx.x] = (float)((threadIdx.x / 24 + tick - 1) % 4) / 4;
}

static void gpu_frame(uchar4 *pixels, Data *data, int tick) {
    data->last_tick = tick;
    warm<<<SIDE, SIDE>>>(data->heat, tick);
    float_to_color<<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(pixels, data->heat);
}

static void cpu_frame(Data *data, int tick) {
    data->last_tick = tick;
    warm<<<SIDE, SIDE>>>(data->heat, tick);
    float_to_color<<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(data->pixels, data->heat);
    HANDLE_ERROR(cudaMemcpy(data->bitmap->get_ptr(), data->pixels, data->bitmap->image_size(),
                            cudaMemcpyDeviceToHost));
}

static void dragged(void *, int x0, int y0, int x1, int y1) {
    printf("drag %d %d %d %d\n", x0, y0, x1, y1);
    fflush(stdout);
}

static void finish(Data *data) {
    printf("ended at %d\n", data->last_tick);
}

int main(int argc, char **) {
    Data data;
    HANDLE_ERROR(cudaMalloc(&data.heat, sizeof(float) * SIDE * SIDE));
    if (argc > 1) {
        GPUAnimBitmap bitmap(SIDE, SIDE, &data);
        bitmap.anim_and_exit((void (*)(uchar4 *, void *, int))gpu_frame, (void (*)(void *))finish);
    }
    CPUAnimBitmap bitmap(SIDE, SIDE, &data);
    data.bitmap = &bitmap;
    HANDLE_ERROR(cudaMalloc(&data.pixels, bitmap.image_size()));
    bitmap.click_drag(dragged);
    bitmap.anim_and_exit((void (*)(void *, int))cpu_frame, (void (*)(void *))finish);
}
