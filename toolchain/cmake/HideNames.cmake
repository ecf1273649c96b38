# cmake -DLIBRARY=... -DNM=... -DOBJCOPY=... -P HideNames.cmake
#
# Gives the emulator's inner names a prefix that C cannot spell. So a program may have an `arena`
# of its own, and cannot reach the emulator's.
execute_process(COMMAND "${NM}" --extern-only --defined-only --portability "${LIBRARY}"
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[a-z][A-Za-z0-9_]* " names "${listing}")
list(TRANSFORM names STRIP)
list(FILTER names EXCLUDE REGEX "^(cuda|cublas|curand|cuTensorMap|cuGetError|emu_|(thread|block)Idx$|(block|grid)Dim$)")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "--redefine-sym=\\1=emu.\\1")
execute_process(COMMAND "${OBJCOPY}" ${names} "${LIBRARY}" COMMAND_ERROR_IS_FATAL ANY)
