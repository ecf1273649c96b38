file(GLOB_RECURSE emulator_sources CONFIGURE_DEPENDS emulator/*.c)
add_library(ladder_emulator STATIC ${emulator_sources} ptx/mnemonic.c)
include(cmake/Embed.cmake)
target_include_directories(ladder_emulator PRIVATE emulator emulator/include "${PROJECT_SOURCE_DIR}"
  "${CMAKE_CURRENT_BINARY_DIR}/embedded")
# Optimised in a debug build too: every kernel waits on it.
target_compile_options(ladder_emulator PRIVATE -O2 -ftls-model=initial-exec -fno-semantic-interposition -U_FORTIFY_SOURCE)
set_target_properties(ladder_emulator PROPERTIES EXPORT_NAME emulator)
add_custom_command(TARGET ladder_emulator POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}"
  "-DLIBRARY=$<TARGET_FILE:ladder_emulator>" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/HideNames.cmake")

add_library(ladder_launcher STATIC launcher/launcher.c launcher/unread_errors.c)
target_include_directories(ladder_launcher PRIVATE "${PROJECT_SOURCE_DIR}" emulator/include)
set_target_properties(ladder_launcher PROPERTIES EXPORT_NAME launcher)

# The same emulator, once in a process, for shared libraries and for programs that others link.
# With no soname, whatever is linked with it records its full path, and so needs no rpath.
add_library(ladder_runtime SHARED launcher/shared_runtime.c)
target_include_directories(ladder_runtime PRIVATE "${PROJECT_SOURCE_DIR}" emulator/include)
target_link_libraries(ladder_runtime PRIVATE -Wl,--whole-archive ladder_emulator -Wl,--no-whole-archive ladder)
target_link_options(ladder_runtime PRIVATE LINKER:--as-needed,-z,nodelete,-Bsymbolic-functions
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/launcher/shared_runtime.map")
set_target_properties(ladder_runtime PROPERTIES NO_SONAME ON LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
include(cmake/StandInToolkit.cmake)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(ladder_support OBJECT ${support_sources})
target_include_directories(ladder_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(ladder_support PUBLIC LADDER_VERSION="${PROJECT_VERSION}"
  PRIVATE LADDER_CXX="$<$<NOT:$<BOOL:${SKBUILD}>>:${CMAKE_CXX_COMPILER}>" LADDER_NVCC="${LADDER_NVCC}")

file(GLOB rewriter_sources CONFIGURE_DEPENDS cc/rewriter/*.c)
add_library(ladder_rewriter OBJECT ${rewriter_sources} ptx/mnemonic.c)
target_link_libraries(ladder_rewriter PRIVATE ladder_support)

file(GLOB cc_sources CONFIGURE_DEPENDS cc/main.c cc/command/*.c cc/source/*.c cc/rules/*.c
  cc/compile/*.c cc/link/*.c)
add_executable(ladder-cc ${cc_sources})
target_link_libraries(ladder-cc PRIVATE ladder_rewriter ladder_support ladder)
target_compile_definitions(ladder-cc PRIVATE LADDER_LINK_FLAGS="${LADDER_LINK_FLAGS}")
# Its time goes in the compilers that it calls, and -O3 would only slow the first build.
target_compile_options(ladder-cc PRIVATE -O0)
target_link_options(ladder-cc PRIVATE LINKER:--as-needed) # it writes no picture
target_compile_options(ladder_rewriter PRIVATE -O1)
target_compile_options(ladder_support PRIVATE -O1)
add_dependencies(ladder-cc ladder ladder_emulator ladder_launcher ladder_runtime)

file(GLOB_RECURSE grader_sources CONFIGURE_DEPENDS grader/*.c)
add_executable(ladder-grade ${grader_sources})
target_include_directories(ladder-grade PRIVATE "${PROJECT_SOURCE_DIR}" emulator/include)
target_link_libraries(ladder-grade PRIVATE ladder_support ladder ${CMAKE_DL_LIBS})
target_compile_options(ladder-grade PRIVATE -O1)
add_dependencies(ladder-grade ladder-cc)
find_package(LibArchive QUIET)
if(LibArchive_FOUND)
  target_link_libraries(ladder-grade PRIVATE LibArchive::LibArchive)
  target_compile_definitions(ladder-grade PRIVATE LADDER_HAS_LIBARCHIVE)
  if(SKBUILD) # auditwheel will bring it
    ladder_install_notices("${LibArchive_LIBRARY}")
  endif()
endif()

# The library has the target's name, `ladder`.
file(GLOB command_sources CONFIGURE_DEPENDS ladder/*.c)
add_executable(ladder-command ${command_sources})
set_target_properties(ladder-command PROPERTIES OUTPUT_NAME ladder)
target_link_libraries(ladder-command PRIVATE ladder_support ladder)
target_compile_options(ladder-command PRIVATE -O0)
target_compile_definitions(ladder-command PRIVATE LADDER_HAS_WINDOW=$<BOOL:${LADDER_HAS_WINDOW}>
  LADDER_HAS_LIBARCHIVE=$<BOOL:${LibArchive_FOUND}>)
add_dependencies(ladder-command ladder-cc)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(ladder-grade ladder-command PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_library(CudaLadder::emulator ALIAS ladder_emulator)
add_library(CudaLadder::launcher ALIAS ladder_launcher)
add_executable(CudaLadder::ladder-cc ALIAS ladder-cc)
ladder_define_common("${PROJECT_BINARY_DIR}/include/cuda-ladder")
