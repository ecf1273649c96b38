// stream_orders SEED: two writes to one buffer, with random streams, events and waits around them.
// It prints whether CUDA's rules put the second after the first.
#include <random>

#include "common/book.h"

// Stream 0 is the default, 1 and 2 wait for it and it for them, and the last is non-blocking.
enum { STREAMS = 4, BLOCKING = 3, EVENTS = 2 };

// The model: which of these is known to come after the first write.
static bool host_follows, stream_follows[STREAMS], event_follows[EVENTS];

static void enqueue(unsigned stream) {
    stream_follows[stream] |= host_follows;
    for (unsigned other = 0; other < BLOCKING && stream < BLOCKING; other++)
        if (stream == 0 || other == 0) stream_follows[stream] |= stream_follows[other];
}

static cudaStream_t streams[STREAMS];
static cudaEvent_t events[EVENTS];
static std::mt19937 random_number;

__global__ void nothing() {}
__global__ void store(int *cell, int value) {
    *cell = value;
}

static void random_step() {
    const unsigned stream = random_number() % STREAMS, event = random_number() % EVENTS,
                   choice = random_number() % 20;
    if (choice < 17) enqueue(stream);
    if (choice < 3) {
        nothing<<<1, 1, 0, streams[stream]>>>();
    } else if (choice < 10) {
        HANDLE_ERROR(cudaEventRecord(events[event], streams[stream]));
        event_follows[event] = stream_follows[stream];
    } else if (choice < 17) {
        HANDLE_ERROR(cudaStreamWaitEvent(streams[stream], events[event]));
        stream_follows[stream] |= event_follows[event];
    } else if (choice < 19) {
        HANDLE_ERROR(cudaEventSynchronize(events[event]));
        host_follows |= event_follows[event];
    } else {
        HANDLE_ERROR(cudaStreamSynchronize(streams[stream]));
        if (stream == 0) enqueue(0);
        host_follows |= stream_follows[stream];
    }
}

int main(int, char **argv) {
    random_number.seed(strtoul(argv[1], NULL, 10));
    int *device, *pinned;
    HANDLE_ERROR(cudaMalloc(&device, sizeof(int)));
    HANDLE_ERROR(cudaMallocHost(&pinned, sizeof(int)));
    for (unsigned i = 1; i < STREAMS; i++)
        HANDLE_ERROR(
            cudaStreamCreateWithFlags(&streams[i], i < BLOCKING ? 0 : cudaStreamNonBlocking));
    for (cudaEvent_t &event : events)
        HANDLE_ERROR(cudaEventCreate(&event));

    const bool host_goes_second = random_number() % 3 == 0;
    int *cell = host_goes_second ? pinned : device;
    const unsigned first = random_number() % STREAMS, second = random_number() % STREAMS;
    for (unsigned steps = random_number() % 5; steps > 0; steps--)
        random_step();
    store<<<1, 1, 0, streams[first]>>>(cell, 1);
    stream_follows[first] = true;
    for (unsigned steps = random_number() % 12; steps > 0; steps--)
        random_step();
    if (host_goes_second) {
        *(volatile int *)cell = 2;
    } else {
        enqueue(second);
        HANDLE_ERROR(cudaMemsetAsync(cell, 0, sizeof(int), streams[second]));
    }
    puts((host_goes_second ? host_follows : stream_follows[second]) ? "ordered" : "unordered");
    HANDLE_ERROR(cudaDeviceSynchronize());
}
