// A copy from one array on the device to another, as a yardstick. What it copies is the fill byte,
// so that the check can tell that it did.

static void copy_filled(void *to, size_t bytes) {
    static void *filled;
    if (!filled) {
        HANDLE_ERROR(cudaMalloc(&filled, bytes));
        HANDLE_ERROR(cudaMemset(filled, DEMO_FILL_BYTE, bytes));
    }
    HANDLE_ERROR(cudaMemcpyAsync(to, filled, bytes, cudaMemcpyDeviceToDevice));
}
