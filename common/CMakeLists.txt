find_package(PNG)
if(NOT PNG_FOUND)
  message(FATAL_ERROR "libpng is required. On Debian or Ubuntu: apt install libpng-dev")
endif()

# A few files name the CUDA runtime. The stand-in header suits both the real one and the emulator's.
add_library(ladder STATIC
  book/errors.c book/unread_errors.c
  demo/builds.c demo/check.c demo/compare.c demo/controls.c demo/demo.c demo/help.c demo/inputs.c
  demo/json.c demo/numbers.c demo/options.c demo/output.c demo/probe.c demo/report.c
  demo/reserve.c demo/table.c demo/timer.c
  display/console.c display/display.c display/png_file.c display/whole_file.c)
target_include_directories(ladder PRIVATE emulator/include ${PNG_INCLUDE_DIRS})
target_compile_definitions(ladder PRIVATE LADDER_VERSION="${PROJECT_VERSION}")
set(libraries ${PNG_LIBRARY})

find_path(LADDER_GLUT_HEADERS GL/freeglut.h)
set(window_parts LADDER_GLUT_HEADERS)
foreach(header glu glx)
  find_path(LADDER_${header}_HEADERS GL/${header}.h)
  list(APPEND window_parts LADDER_${header}_HEADERS)
endforeach()
foreach(library glut GLU GL X11)
  find_library(LADDER_${library}_LIBRARY ${library})
  list(APPEND window_parts LADDER_${library}_LIBRARY)
  list(APPEND window_libraries ${LADDER_${library}_LIBRARY})
endforeach()
set(LADDER_HAS_WINDOW ${LADDER_WINDOW})
foreach(part IN LISTS window_parts)
  if(NOT ${part})
    set(LADDER_HAS_WINDOW OFF)
  endif()
endforeach()
if(LADDER_HAS_WINDOW)
  target_sources(ladder PRIVATE display/canvas.c display/screen.c display/window.c)
  target_include_directories(ladder SYSTEM PRIVATE ${LADDER_GLUT_HEADERS} ${LADDER_glu_HEADERS} ${LADDER_glx_HEADERS})
  list(APPEND libraries ${window_libraries})
else()
  message(STATUS "No GLUT (freeglut3-dev and libglu1-mesa-dev): pictures will go to files")
  target_sources(ladder PRIVATE display/no_window.c)
endif()

# By name and not by path, so that they hold wherever the package is installed.
set(link_flags ${LADDER_ASAN_FLAG})
list(FILTER libraries EXCLUDE REGEX "^(optimized|debug)$")
foreach(library IN LISTS libraries)
  get_filename_component(folder "${library}" DIRECTORY)
  get_filename_component(name "${library}" NAME_WE)
  string(REGEX REPLACE "^lib" "-l" flag "${name}")
  if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(APPEND link_flags "-L${folder}")
  endif()
  list(APPEND link_flags ${flag})
endforeach()
list(APPEND link_flags -lpthread -ldl -lm)
target_link_libraries(ladder INTERFACE ${link_flags})
list(JOIN link_flags " " link_flags)
set(LADDER_LINK_FLAGS "${link_flags}" PARENT_SCOPE)
set(LADDER_HAS_WINDOW ${LADDER_HAS_WINDOW} PARENT_SCOPE)

add_library(ladder_emulator STATIC
  emulator/arena.c emulator/barrier.c emulator/block.c emulator/copies.c emulator/crash.c
  emulator/device.c emulator/diagnosis.c emulator/fiber.c emulator/hooks.c emulator/launch.c
  emulator/memory.c emulator/ordering.c emulator/pool.c emulator/races.c emulator/regions.c
  emulator/runtime.c emulator/sanitizer.c emulator/source_line.c emulator/streams.c emulator/warp.c)
target_include_directories(ladder_emulator PRIVATE emulator/include)
# Optimised in a debug build too: every kernel waits on it.
target_compile_options(ladder_emulator PRIVATE -O2 -ftls-model=local-exec -U_FORTIFY_SOURCE)
set_target_properties(ladder_emulator PROPERTIES EXPORT_NAME emulator)

add_library(ladder_rewriter OBJECT
  cc/casts.c cc/lexer.c cc/mend.c cc/rewrite.c cc/text.c cc/tokens.c cc/variables.c)
add_executable(ladder-cc
  cc/compile.c cc/freshness.c cc/link.c cc/main.c cc/missing.c cc/process.c cc/request.c cc/stage.c
  cc/toolkit.c demo/probe.c)
target_link_libraries(ladder-cc PRIVATE ladder_rewriter ${CMAKE_DL_LIBS})
target_compile_definitions(ladder-cc PRIVATE LADDER_VERSION="${PROJECT_VERSION}"
  LADDER_CXX="${CMAKE_CXX_COMPILER}" LADDER_NVCC="${LADDER_NVCC}" LADDER_LINK_FLAGS="${link_flags}")
add_dependencies(ladder-cc ladder ladder_emulator)

add_library(CudaLadder::ladder ALIAS ladder)
add_library(CudaLadder::emulator ALIAS ladder_emulator)
add_executable(CudaLadder::ladder-cc ALIAS ladder-cc)
ladder_define_common("${PROJECT_BINARY_DIR}/include/cuda-ladder")
