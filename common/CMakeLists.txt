find_package(PNG)
if(NOT PNG_FOUND)
  message(FATAL_ERROR "libpng is required. Install libpng-dev on Debian or Ubuntu, libpng-devel on Fedora, or libpng on Arch.")
endif()

find_package(Iconv REQUIRED) # part of the C library, except in a conda environment

# A few files name the CUDA runtime. The stand-in header suits both the real one and the emulator's.
add_library(ladder STATIC
  base/choice.c base/console.c base/encoding.c base/escape.c base/ini.c base/probe.c base/whole_file.c book/errors.c
  demo/answer.c demo/check.c demo/compare.c demo/controls.c demo/help.c demo/host_memory.c demo/input_files.c demo/inputs.c
  demo/json.c demo/mismatch.c demo/numbers.c demo/options.c demo/output.c demo/plan.c demo/report.c
  demo/reserve.c demo/start.c demo/state.c demo/steps.c demo/table.c demo/timer.c demo/trace.c
  display/display.c display/png_file.c display/show.c trial/arrays.c)
target_include_directories(ladder PRIVATE "${LADDER_RUNTIME_INTERFACE}" ${PNG_INCLUDE_DIRS} ${Iconv_INCLUDE_DIRS})
target_compile_definitions(ladder PRIVATE LADDER_VERSION="${PROJECT_VERSION}")
target_compile_options(ladder PRIVATE $<$<CONFIG:Release>:-O2>)
set(libraries ${PNG_LIBRARIES})
if(NOT Iconv_IS_BUILT_IN)
  list(APPEND libraries ${Iconv_LIBRARIES})
endif()

# The window needs only their headers here. It loads the libraries when it is opened.
find_path(LADDER_GLUT_HEADERS GL/freeglut.h)
find_path(LADDER_GLU_HEADERS GL/glu.h) # which freeglut.h includes
find_path(LADDER_GLX_HEADERS GL/glx.h)
set(LADDER_HAS_WINDOW OFF)
if(LADDER_WINDOW AND LADDER_GLUT_HEADERS AND LADDER_GLU_HEADERS AND LADDER_GLX_HEADERS)
  set(LADDER_HAS_WINDOW ON)
endif()
if(LADDER_HAS_WINDOW)
  target_sources(ladder PRIVATE display/canvas.c display/screen.c display/window.c)
  target_include_directories(ladder SYSTEM PRIVATE ${LADDER_GLUT_HEADERS} ${LADDER_GLU_HEADERS} ${LADDER_GLX_HEADERS})
else()
  message(STATUS "No GLUT (freeglut3-dev and libglu1-mesa-dev): pictures will go to files")
  target_sources(ladder PRIVATE display/no_window.c)
endif()

list(FILTER libraries EXCLUDE REGEX "^(optimized|debug)$")
ladder_link_flags(link_flags ${libraries})
list(APPEND link_flags ${LADDER_ASAN_FLAG} -lpthread -ldl -lm)
if(SKBUILD)
  target_link_directories(ladder INTERFACE $<INSTALL_INTERFACE:lib/bundled>)
endif()
target_link_libraries(ladder INTERFACE ${link_flags})
list(JOIN link_flags " " link_flags)
set(LADDER_LINK_FLAGS "${link_flags}" PARENT_SCOPE)
set(LADDER_HAS_WINDOW ${LADDER_HAS_WINDOW} PARENT_SCOPE)

add_library(CudaLadder::ladder ALIAS ladder)
