# How this project compiles its own code.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF) # ladder-cc renames symbols in real objects

# The same layout as an installation, so that ladder-cc finds its files in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
function(ladder_link_into_build source place)
  get_filename_component(folder "${PROJECT_BINARY_DIR}/${place}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  if(NOT EXISTS "${PROJECT_BINARY_DIR}/${place}") # a program that is running may be using it
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}${source}" "${PROJECT_BINARY_DIR}/${place}" SYMBOLIC)
  endif()
endfunction()
ladder_link_into_build(/common include/cuda-ladder/common)
ladder_link_into_build(/toolchain include/cuda-ladder/toolchain)
ladder_link_into_build("" share/cuda-ladder/course)
ladder_link_into_build(/python share/cuda-ladder/python)
ladder_link_into_build(/toolchain/cards share/cuda-ladder/cards)
ladder_link_into_build(/toolchain/ladder/completion.bash share/bash-completion/completions/ladder)
ladder_link_into_build(/toolchain/ladder/completion.zsh share/zsh/site-functions/_ladder)

# Where C code finds a cuda_runtime.h without a toolkit.
set(LADDER_RUNTIME_INTERFACE "${PROJECT_SOURCE_DIR}/toolchain/emulator/include")

set(LADDER_WARNINGS -Wall -Wextra)
if(LADDER_STRICT)
  list(APPEND LADDER_WARNINGS -Werror)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${LADDER_WARNINGS};-fno-lto;-ffp-contract=off>")
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
if(LADDER_ASAN)
  set(LADDER_ASAN_FLAG -fsanitize=address,undefined)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${LADDER_ASAN_FLAG};-fno-sanitize-recover=all;-g>")
  add_link_options(${LADDER_ASAN_FLAG})
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Toolkit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake")

if(NOT LADDER_EMULATOR)
  if(NOT LADDER_NVCC)
    message(FATAL_ERROR "LADDER_EMULATOR=OFF needs nvcc, and none was found. Set CUDACXX to its path.")
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    file(WRITE "${CMAKE_BINARY_DIR}/CMakeFiles/has_gpu.c"
         "#include \"${PROJECT_SOURCE_DIR}/common/base/probe.c\"\nint main(void) { return !probe_compute_capability(); }\n")
    try_run(no_gpu is_built "${CMAKE_BINARY_DIR}" "${CMAKE_BINARY_DIR}/CMakeFiles/has_gpu.c" LINK_LIBRARIES dl)
    set(LADDER_PLAIN_ARCHITECTURE -arch=native)
    if(no_gpu)
      # CUDA 12's all-major starts at sm_50, which has no tensor cores.
      set(LADDER_PLAIN_ARCHITECTURE -gencode=arch=compute_75,code=sm_75 "-gencode=arch=compute_80,code=[sm_80,sm_90,compute_80]")
    endif()
    set(CMAKE_CUDA_ARCHITECTURES OFF) # CMake 3.22 knows neither word
  endif()
  set(CMAKE_CUDA_COMPILER "${LADDER_NVCC}")
  enable_language(CUDA)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Lessons.cmake")
