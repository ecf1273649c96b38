// What the rewriter turns variables into. cc/rewriter/variables.c shows how they are used.
#ifndef EMU_VARIABLES_H
#define EMU_VARIABLES_H

#include "core.h"
#include "type_of.h"

namespace emu {

template <class T>
EMU_UNCHECKED EmuVariable describe(const char *key, const char *name, EmuMemoryKind kind,
                                   const volatile void *image) {
    return {key, name, kind, sizeof(T), ElementOf<T>::type(), image};
}

// For a variable that is declared with no value. Only a struct's constructor can give it one.
template <class T, bool = std::is_trivially_default_constructible<T>::value> struct FirstValue {
    static constexpr const void *image() {
        return nullptr;
    }
};

template <class T> struct FirstValue<T, false> {
    static const void *image() {
        static T value;
        return &value;
    }
};

// A static variable in device code, or an instance of a variable template, is met at its first use.
template <class T>
EMU_UNCHECKED T &on_device(T &image, const char *key, const char *name, EmuMemoryKind kind) {
    return *(T *)emu_declare_variable(EMU_PASSES, describe<T>(key, name, kind, &image));
}

template <class T, T *IMAGE> struct Instance {
    EMU_UNCHECKED static T &get(const char *name, EmuMemoryKind kind) {
        static T *memory;
        if (!memory) memory = &on_device(*IMAGE, typeid(Instance).name(), name, kind);
        return *memory;
    }
};

template <class T> using AsDeclared = typename std::remove_reference<T>::type;

// Its instances show ladder-cc which types each `extern __shared__` array is given.
template <unsigned long NAME, class T> EMU_UNCHECKED void *extern_shared(const char *name) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS)
        emu_name_dynamic_shared(name, ElementOf<typename std::remove_extent<T>::type>::type());
    return emu_dynamic_shared();
}

// The instrumented pass moves a small local array between two redzones, where an overrun shows.
template <class T, bool = std::is_trivially_copyable<T>::value && sizeof(T) <= 4096> struct Local {
    EmuLocal record;
    alignas(EMU_REDZONE) char bytes[sizeof(T) + 2 * EMU_REDZONE];
    EMU_UNCHECKED Local(T &image, const char *name) {
        emu_copy_unchecked(bytes + EMU_REDZONE, &image, sizeof(T));
        emu_local_begin(&record, bytes + EMU_REDZONE, sizeof(T), name);
    }
    EMU_UNCHECKED ~Local() {
        emu_local_end(&record);
    }
    EMU_UNCHECKED T &array() {
        return *reinterpret_cast<T *>(bytes + EMU_REDZONE);
    }
};

template <class T> struct Local<T, false> {
    T &in_place;
    EMU_UNCHECKED Local(T &image, const char *) : in_place(image) {}
    EMU_UNCHECKED T &array() {
        return in_place;
    }
};

// A local variable that is declared with no value. A struct is left alone, since it may well be
// copied with its padding or a spare member unset.
template <class T> EMU_UNCHECKED T unset(const char *name, const char *file, int line) {
    const union {
        __uint64_t bytes;
        T value;
    } filled = {0x0101010101010101u * (unsigned)emu_unset_byte(name, file, line)};
    return filled.value;
}

template <class T, class = void> struct HoldsNumbers : std::is_arithmetic<T> {};
template <class T, size_t N> struct HoldsNumbers<T[N]> : HoldsNumbers<T> {};
template <class T> struct HoldsNumbers<T, typename T::emu_holds_numbers> : std::true_type {};

// CUB's TempStorage. A primitive that needs none has one of a single byte.
template <class T, class = void> struct IsCubStorage : std::false_type {};
template <class T>
struct IsCubStorage<T, decltype((void)std::declval<T &>().Alias())> : std::true_type {};

template <class T>
EMU_UNCHECKED void leave_unset(T &variable, const char *name, const char *file, int line) {
    if (IsCubStorage<T>::value && sizeof(T) > 1) emu_private_storage(name, file, line);
    if (!HoldsNumbers<T>::value) return;
    const char byte = (char)emu_unset_byte(name, file, line);
    for (size_t i = 0; i < sizeof(T); i++)
        ((char *)__builtin_addressof(variable))[i] = byte;
}

// `meant` is the same expression, worked out in 64 bits.
template <class Given>
EMU_INLINE void check_index(unsigned long long got, unsigned long long meant) {
    if (std::is_same<Given, unsigned>::value && got != meant) emu_index_wrapped(got, meant);
}

// The rewriter puts this round a volatile element that is assigned to. The right side has been
// worked out by then, and `step` lasts until the store is done.
struct LockStep {
    const volatile void *address;
    EMU_UNCHECKED ~LockStep() {
        emu_keep_step(address);
    }
};
template <class T> EMU_UNCHECKED T &in_lock_step(T &element, LockStep &&step = LockStep()) {
    if (std::is_volatile<T>::value) emu_keep_step(step.address = __builtin_addressof(element));
    return element;
}

// Spans a loop in the instrumented pass, so that the profile knows each lane's iteration.
struct Loop {
    __attribute__((always_inline)) explicit Loop(bool only_waits, EmuUnrolling unrolling) {
        emu_loop_start(only_waits, unrolling);
    }
    __attribute__((always_inline)) ~Loop() {
        emu_loop_end();
    }
};

} // namespace emu

inline unsigned __isGlobal(const void *address) {
    return emu_space_of(address) == EMU_DEVICE;
}
inline unsigned __isShared(const void *address) {
    return emu_space_of(address) == EMU_SHARED;
}
inline unsigned __isConstant(const void *address) {
    return emu_space_of(address) == EMU_CONSTANT_VARIABLE;
}
inline unsigned __isLocal(const void *address) {
    return emu_space_of(address) < 0;
}

#endif
