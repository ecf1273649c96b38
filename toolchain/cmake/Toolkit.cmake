# Looks for a CUDA toolkit that works here, and sets LADDER_NVCC to its nvcc, or to nothing.
# An installed package reads this file too: the machine that uses it may differ from the one that built it.

function(ladder_find_nvcc)
  set(LADDER_NVCC "" CACHE INTERNAL "")
  if(DEFINED LADDER_GPU AND NOT LADDER_GPU)
    return()
  elseif(DEFINED CMAKE_CUDA_COMPILER)
    set(names "${CMAKE_CUDA_COMPILER}")
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    set(names "$ENV{CUDACXX}")
  else()
    set(names nvcc)
  endif()
  find_program(ladder_found_nvcc NAMES "${names}" HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT
               PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin NO_CACHE)
  if(NOT ladder_found_nvcc)
    message(STATUS "No nvcc: programs will run on the CPU emulator alone")
    return()
  endif()

  # A toolkit can be too old, or too old for the host's compiler.
  set(trial "${CMAKE_BINARY_DIR}/CMakeFiles/ladder_trial.cu")
  file(WRITE "${trial}" "static_assert(__CUDACC_VER_MAJOR__ >= 12, \"CUDA 12.0 or newer is needed\");\n")
  if(CMAKE_CUDA_HOST_COMPILER)
    set(host "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  execute_process(COMMAND "${ladder_found_nvcc}" ${host} --verbose -ptx ladder_trial.cu WORKING_DIRECTORY "${CMAKE_BINARY_DIR}/CMakeFiles"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)

  # nvcc says where it really is. The one that was found may be a script that calls it.
  string(REGEX MATCH "_HERE_=([^\n]*)" unused "${complaint}")
  set(root "${CMAKE_MATCH_1}/..")
  cmake_path(NORMAL_PATH root)
  string(REGEX REPLACE "#[$] [^\n]*\n" "" complaint "${complaint}")
  file(GLOB target_roots "${root}/targets/*")
  find_library(ladder_found_cudart cudart_static HINTS "${root}" ${target_roots} PATH_SUFFIXES lib64 lib NO_CACHE)
  find_path(ladder_found_headers cuda_runtime.h HINTS "${root}" ${target_roots} PATH_SUFFIXES include NO_CACHE)

  if(failed OR NOT ladder_found_cudart OR NOT ladder_found_headers)
    message(WARNING "${ladder_found_nvcc} does not work, or lacks its runtime, so programs will run on the CPU emulator alone.\n${complaint}")
    return()
  endif()

  message(STATUS "Using ${ladder_found_nvcc}")
  set(LADDER_NVCC "${ladder_found_nvcc}" CACHE INTERNAL "")
  set(LADDER_CUDART "${ladder_found_cudart}" CACHE INTERNAL "")
  set(LADDER_CUDA_HEADERS "${ladder_found_headers}" CACHE INTERNAL "")
endfunction()

ladder_find_nvcc()

# CudaLadder::common is the C library with its headers, and a CUDA runtime for it to call.
function(ladder_define_common headers)
  add_library(CudaLadder::common INTERFACE IMPORTED GLOBAL)
  target_include_directories(CudaLadder::common INTERFACE "${headers}" "${headers}/common")
  if(LADDER_NVCC)
    set(runtime "${LADDER_CUDART}" rt)
    target_include_directories(CudaLadder::common INTERFACE "${LADDER_CUDA_HEADERS}")
  else()
    set(runtime CudaLadder::emulator)
    target_include_directories(CudaLadder::common INTERFACE "${headers}/toolchain/emulator/include")
  endif()
  target_link_libraries(CudaLadder::common INTERFACE CudaLadder::ladder ${runtime} pthread dl m)
  set_property(GLOBAL PROPERTY LADDER_HEADERS "${headers}")
endfunction()
