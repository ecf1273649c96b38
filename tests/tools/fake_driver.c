// A libcuda.so.1 for the probe to find, which answers as FAKE_* in the environment says.
#include <stdio.h>
#include <stdlib.h>

static int setting(const char *name, int otherwise) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

int cuInit(void) {
    return setting("FAKE_INIT", 0);
}

int cuDriverGetVersion(int *version) {
    *version = setting("FAKE_VERSION", 99000);
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute) {
    const int capability = setting("FAKE_CAPABILITY", 80);
    *value = attribute == 75 ? capability / 10 : capability % 10;
    return 0;
}

int cuDeviceGetName(char *name, int capacity) {
    return snprintf(name, (size_t)capacity, "Fake GPU") < 0;
}

int cuDevicePrimaryCtxRetain(void) {
    return setting("FAKE_CONTEXT", 2);
}
