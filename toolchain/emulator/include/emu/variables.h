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
template <unsigned long NAME, class T> EMU_UNCHECKED void *extern_shared() {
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
