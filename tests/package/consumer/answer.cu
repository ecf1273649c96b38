#include "common/book.h"
#include "common/cpu_bitmap.h"

__global__ void answer() {
    printf("%d\n", ANSWER);
}

int main() {
    answer<<<1, 1>>>();
    CPUBitmap(3, 2).display_and_exit();
}
