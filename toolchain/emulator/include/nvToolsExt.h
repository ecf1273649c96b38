// NVTX's marks are for a profiler to read. With none attached they do nothing, as here.
#ifndef EMU__NVTOOLSEXT_H
#define EMU__NVTOOLSEXT_H

static inline int nvtxRangePushA(const char *name) {
    return (void)name, 0;
}
static inline int nvtxRangePop(void) {
    return 0;
}
static inline void nvtxMarkA(const char *name) {
    (void)name;
}
#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA

#endif
