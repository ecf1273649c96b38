// Streams. The emulator runs each operation as it is issued, which is one of the orders that CUDA
// allows. Each stream's vector clock records which other orders a GPU might take.
#ifndef EMU_STREAMS_H
#define EMU_STREAMS_H

#include "operation.h"
#include "peers.h"

typedef struct CUstream_st {
    unsigned mark; // tells a live stream from a destroyed one
    unsigned flags;
    int priority, device;
    bool is_legacy; // its device's default stream
    size_t number;
    uint64_t ticks;
    Clock clock;
    double issued_at; // of its latest work, until a query has said that it is not ready
    struct CUgraph_st *capture;
    Clock captured; // the work of that capture which it has done or waited for
} Stream;

// Sets *stream to what a handle stands for.
cudaError_t stream_find(cudaStream_t handle, Stream **stream);
cudaError_t stream_check(cudaStream_t handle);
cudaError_t stream_check_not_capturing(cudaStream_t handle);

// Fails if this is the legacy stream, and would have to wait for a capturing one.
cudaError_t stream_check_not_implicit(const Stream *stream);

typedef enum Waiting { HOST_GOES_ON, HOST_WAITS, HOST_CALLED } Waiting;
cudaError_t stream_submit(cudaStream_t handle, const Operation *operation, Waiting waiting);

// Moves the stream's clock past all that its next operation must wait for.
void stream_catch_up(Stream *stream);

void stream_wait_for(Stream *stream, const Clock *clock);
bool stream_calls_host(const Operation *operation);

bool host_has_waited_for(Stamp stamp);
bool host_has_waited_for_all(const Clock *clock);

// `implied`: the wait is only a side effect of a copy or a free.
void streams_host_waits(const Clock *clock, bool implied);
void streams_wait_for(DeviceSet devices, bool implied);

// What these devices do from now on comes after all that any of them has been given.
void streams_meet(DeviceSet devices);

// Answers a query. As on a GPU, work that was just issued is not ready. The next query finds it
// done, and counts as a wait.
cudaError_t streams_poll(const Clock *clock, double *issued_at);

void streams_end_capture(const struct CUgraph_st *graph);
void streams_reset(void); // those of the current device

#endif
