// PTX's loads, stores, atomics, fences and addresses, and cp.async.
#include "call.h"
#include "device/instrumentation/accesses.h"
#include "device/threads/call_stack.h"
#include "device/threads/spin.h"

char *pointer_for(uint64_t address, bool is_shared) {
    return is_shared && address >> 32 == 0 ? emu_shared_pointer((unsigned)address)
                                           : (char *)(uintptr_t)address;
}

void call_touches(const Call *call, AccessPath path, const void *start, size_t bytes,
                  AccessKind kind) {
    if (current_stack && bytes) access_observe_by(path, start, bytes, kind, call->code);
}

void require_alignment(const Call *call, const char *what, uint64_t address, size_t alignment) {
    if (address % alignment)
        call_refuse(
            call, "misaligned tile",
            "Declare the array with alignas, and make each offset and row a multiple of that too.",
            "%s must be a multiple of %zu bytes, and is %zu past one.", what, alignment,
            (size_t)(address % alignment));
}

static size_t bytes_of(Type type) {
    return type.bits * type.values / 8;
}

static char *target_of(const Call *call, unsigned operand, AccessKind kind) {
    char *target = pointer_for(OPERAND(operand), HAS(shared));
    const size_t bytes = bytes_of(TYPE(0)) * call->mnemonic->count;
    access_needs_alignment(target, bytes, call->code);
    call_touches(call, BY_PTX, target, bytes, kind);
    return target;
}

// ---- Fences

static void fence(const Call *call) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    emu_check_fence(!HAS(cta));
}

void ptx_fence(Call *call) {
    if (HAS(proxy))
        ANNOUNCE_IN(emu_block, proxy_fence);
    else
        fence(call);
}

// ---- Loads and stores

// Such an access is atomic, and so is in no race with another like it.
static bool is_ordered(const Call *call) {
    if (HAS(sys)) ANNOUNCE(system_atomic_used);
    return HAS(relaxed) || HAS(acquire) || HAS(release);
}

// A value of up to 8 bytes moves whole, since another worker may be watching it.
#define FOR_SIZE(bytes, action)                                                                    \
    switch (bytes) {                                                                               \
    case 1: action(uint8_t); break;                                                                \
    case 2: action(uint16_t); break;                                                               \
    case 4: action(uint32_t); break;                                                               \
    default: action(uint64_t);                                                                     \
    }

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
static uint64_t read_value(const char *from, size_t bytes) {
    uint64_t value;
#define READ(T) value = *(const volatile T *)from
    FOR_SIZE(bytes, READ)
    return value;
}

static void write_value(char *to, size_t bytes, uint64_t value) {
#define WRITE(T) *(volatile T *)to = (T)value
    FOR_SIZE(bytes, WRITE)
}

static bool exchange_value(char *at, size_t bytes, uint64_t old, uint64_t next) {
    bool has_worked;
#define EXCHANGE(T) has_worked = __sync_bool_compare_and_swap((T *)at, (T)old, (T)next)
    FOR_SIZE(bytes, EXCHANGE)
    return has_worked;
}
// NOLINTEND(bugprone-macro-parentheses)

void ptx_load(Call *call) {
    const AccessKind kind = is_ordered(call) ? ACCESS_POLL
                            : HAS(volatile)  ? ACCESS_VOLATILE_READ
                                             : ACCESS_READ;
    if (kind != ACCESS_READ) spin_poll_from(call->frame, call->code);
    const char *from = target_of(call, 1, kind);
    for (size_t i = 0, bytes = bytes_of(TYPE(0)); i < operand_length(call, 0); i++)
        call->operands[0][i] = (uint64_t)integer_of(read_value(from + i * bytes, bytes), TYPE(0));
    if (HAS(acquire)) __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

void ptx_store(Call *call) {
    if (HAS(release)) fence(call);
    char *to = target_of(call, 0,
                         is_ordered(call) ? ACCESS_EXCHANGE
                         : HAS(volatile)  ? ACCESS_VOLATILE_WRITE
                                          : ACCESS_WRITE);
    for (size_t i = 0, bytes = bytes_of(TYPE(0)); i < operand_length(call, 1); i++)
        write_value(to + i * bytes, bytes, call->operands[1][i]);
}

// ---- Atomics

uint64_t combined(const Call *call, Type type, uint64_t old, uint64_t given) {
    if (HAS(exch)) return given;
    if (HAS(and) || HAS(or) || HAS(xor))
        return HAS(and) ? old & given : HAS(or) ? old | given : old ^ given;
    uint64_t result = 0;
    for (unsigned part = 0; is_real(type) && part < type.values; part++) {
        const double a = real_of(old, type, part), b = real_of(given, type, part);
        result |= bits_of(HAS(add)   ? a + b
                          : HAS(min) ? fmin(a, b)
                                     : fmax(a, b),
                          type, TO_NEAREST, false)
                  << part * type.bits;
    }
    if (is_real(type)) return result;
    const Wide a = integer_of(old, type), b = integer_of(given, type);
    if (HAS(inc)) return (uint64_t)(a >= b ? 0 : a + 1);
    if (HAS(dec)) return (uint64_t)(a == 0 || a > b ? b : a - 1);
    return (uint64_t)(HAS(add) ? a + b : HAS(min) ? LESSER(a, b) : GREATER(a, b));
}

// Returns the old value.
static uint64_t update(const Call *call, Type type, char *target, uint64_t given) {
    const size_t bytes = bytes_of(type);
    uint64_t old, next;
    do {
        old = read_value(target, bytes);
        next = !HAS(cas)                           ? combined(call, type, old, given)
               : old == low_bits(given, type.bits) ? OPERAND(3)
                                                   : old;
    } while (!exchange_value(target, bytes, old, next));
    return old;
}

void update_memory(const Call *call, Type type, char *target, const char *given, size_t bytes) {
    for (size_t at = 0; at < bytes; at += bytes_of(type))
        update(call, type, target + at, read_value(given + at, bytes_of(type)));
}

static char *atomic_target(const Call *call, unsigned operand, AccessKind kind) {
    if (HAS(sys)) ANNOUNCE(system_atomic_used);
    if (HAS(release) || HAS(acq_rel)) fence(call);
    return target_of(call, operand, kind);
}

void ptx_atomic(Call *call) {
    char *target = atomic_target(call, 1,
                                 HAS(cas)    ? ACCESS_COMPARE_AND_SWAP
                                 : HAS(exch) ? ACCESS_EXCHANGE
                                             : ACCESS_ATOMIC);
    for (size_t i = 0; i < operand_length(call, 0); i++)
        call->operands[0][i] =
            update(call, TYPE(0), target + i * bytes_of(TYPE(0)), call->operands[2][i]);
    // An atomic that changes nothing may be how a thread waits.
    if (read_value(target, bytes_of(TYPE(0))) == OPERAND(0))
        spin_poll_from(call->frame, call->code);
}

void ptx_reduce(Call *call) {
    char *target = atomic_target(call, 0, ACCESS_BLIND_ATOMIC);
    for (size_t i = 0; i < operand_length(call, 1); i++)
        update(call, TYPE(0), target + i * bytes_of(TYPE(0)), call->operands[1][i]);
}

// ---- Addresses

void ptx_convert_address(Call *call) {
    OPERAND(0) = !HAS(shared) ? OPERAND(1)
                 : HAS(to)    ? emu_shared_address((const void *)(uintptr_t)OPERAND(1))
                              : (uintptr_t)pointer_for(OPERAND(1), true);
}

void ptx_test_space(Call *call) {
    const int space = emu_space_of((const void *)(uintptr_t)OPERAND(1));
    OPERAND(0) = space == (HAS(global)   ? EMU_DEVICE
                           : HAS(shared) ? EMU_SHARED
                           : HAS(const)  ? EMU_CONSTANT_VARIABLE
                                         : -1);
}

static unsigned shared_address_in(const Call *call, unsigned operand) {
    return HAS(shared) ? (unsigned)OPERAND(operand)
                       : emu_shared_address((const void *)(uintptr_t)OPERAND(operand));
}

void ptx_map_to_block(Call *call) {
    const unsigned address = in_block(shared_address_in(call, 1), (unsigned)OPERAND(2));
    OPERAND(0) = HAS(shared) ? address : (uintptr_t)emu_shared_pointer(address);
}

void ptx_block_of_address(Call *call) {
    OPERAND(0) = shared_address_in(call, 1) >> RANK_SHIFT;
}

// ---- cp.async

// A fourth operand is the bytes to read, or a predicate to read none. The rest become zeros.
void ptx_copy_async(Call *call) {
    const size_t bytes = OPERAND(2), given = call->operand_count - HAS(cache_hint);
    const size_t read = given < 4                                ? bytes
                        : call->instruction->predicates >> 3 & 1 ? (OPERAND(3) ? 0 : bytes)
                                                                 : (uint32_t)OPERAND(3);
    if ((bytes != 4 && bytes != 8 && bytes != 16) || read > bytes)
        call_refuse(call, "invalid PTX operand",
                    "cp.async copies 4, 8 or 16 bytes, and reads at most that many.",
                    "It copies %zu bytes, and reads %zu.", bytes, read);
    char *to = pointer_for(OPERAND(0), true);
    const char *from = pointer_for(OPERAND(1), false);
    access_needs_alignment(to, bytes, call->code);
    if (read) access_needs_alignment(from, bytes, call->code);
    call_touches(call, BY_ASYNC_COPY, from, read, ACCESS_READ);
    call_touches(call, BY_PTX, to, bytes, ACCESS_ASYNC_WRITE);
    ANNOUNCE_IN(emu_block, async_copy_issued, to, bytes, call->code);
    if (read) memcpy(to, from, read);
    memset(to + read, 0, bytes - read);
}

void ptx_commit_copies(Call *call) {
    (void)call;
    emu_async_commit();
}

void ptx_wait_for_copies(Call *call) {
    emu_async_wait(OPERAND(0));
}

void ptx_wait_for_all_copies(Call *call) {
    (void)call;
    ANNOUNCE_IN(emu_block, async_copies_flushed);
}
