#include "peers.h"

#include "call.h"
#include "device/threads/block.h"

static _Thread_local int chosen;
static int working;
static DeviceSet peers_of[MOST_DEVICES];

int device_count(void) {
    return emu_settings.devices ? *emu_settings.devices - '0' : 1;
}

static void check_setting(void) {
    if (device_count() < 1 || device_count() > MOST_DEVICES || emu_settings.devices[1])
        refuse_usage("--devices (LADDER_DEVICES): '%s' is not accepted; give 1 to %d",
                     emu_settings.devices, MOST_DEVICES);
}

static bool is_set(void) {
    return emu_settings.devices != NULL;
}

LISTENER(.is_wanted = is_set, .program_starting = check_setting);

cudaError_t device_check(int device) {
    if (device >= 0 && device < device_count()) return cudaSuccess;
    return call_fail(cudaErrorInvalidDevice,
                     "There is no device %d. Devices count from 0, and cudaGetDeviceCount says how "
                     "many there are. --devices gives the emulator more.",
                     device);
}

int current_device(void) {
    return emu_block ? working : chosen;
}

int device_switch(int device) {
    const int before = chosen;
    working = chosen = device;
    return before;
}

bool device_reaches(int device, int owner) {
    return device == owner || peers_of[device] >> owner & 1;
}

void peers_reset(void) {
    for (int device = 0; device < MOST_DEVICES; device++)
        peers_of[device] &= device == chosen ? 0 : ~(1u << chosen);
}

cudaError_t cudaGetDeviceCount(int *count) {
    API_CALL();
    return call_answer(count, device_count());
}

cudaError_t cudaGetDevice(int *device) {
    API_CALL();
    return call_answer(device, chosen);
}

cudaError_t cudaSetDevice(int device) {
    API_CALL();
    TRY(device_check(device));
    chosen = device;
    return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    API_CALL();
    TRY(device_check(device) ?: device_check(peer));
    return call_answer(can, device != peer);
}

static cudaError_t check_pair(int device, int peer) {
    TRY(device_check(device) ?: device_check(peer));
    if (device != peer) return cudaSuccess;
    return call_fail(cudaErrorInvalidDevice, "Device %d is not its own peer. Give another.", peer);
}

// As for two cards on PCI Express, which have no atomics between them.
cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
    API_CALL();
    TRY(check_pair(device, peer));
    return call_answer(value, attribute == cudaDevP2PAttrAccessSupported ||
                                  attribute == cudaDevP2PAttrCudaArrayAccessSupported);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    API_CALL();
    TRY(check_pair(chosen, peer));
    if (flags) return call_fail_on_flags(flags);
    if (device_reaches(chosen, peer))
        return call_fail(cudaErrorPeerAccessAlreadyEnabled,
                         "Device %d has access to device %d already.", chosen, peer);
    peers_of[chosen] |= 1u << peer;
    return cudaSuccess;
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    API_CALL();
    TRY(check_pair(chosen, peer));
    if (!device_reaches(chosen, peer))
        return call_fail(cudaErrorPeerAccessNotEnabled, "Device %d has no access to device %d.",
                         chosen, peer);
    peers_of[chosen] &= ~(1u << peer);
    return cudaSuccess;
}
