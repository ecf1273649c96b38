// Declares a function of the toolkit's that the emulator lacks. A source may mention it, as headers
// of helpers do. Only a call that is really compiled stops the build, and the error has its name.
#ifndef EMU_LACKING_H
#define EMU_LACKING_H

#if defined __cplusplus || __STDC_VERSION__ > 201710L
#define EMU_ANY_ARGUMENTS ...
#else
#define EMU_ANY_ARGUMENTS
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): Result is a type
#define EMU_LACKS(Result, name)                                                                    \
    __attribute__((__error__("the emulator lacks " #name))) Result name(EMU_ANY_ARGUMENTS);

#endif
