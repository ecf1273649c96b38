cmake_minimum_required(VERSION 3.22)
project(CudaLadder VERSION 1.2.0 LANGUAGES C CXX
        DESCRIPTION "Classic CUDA examples, from the textbook kernel to the hardware's limit")

option(LADDER_EMULATOR "Give each program the CPU emulator too; OFF is a plain nvcc build" ON)
option(LADDER_GPU "Use nvcc if there is one; OFF builds for the emulator alone" ON)
option(LADDER_WINDOW "Use GLUT if it is installed; OFF sends every picture to a file" ON)
option(LADDER_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(LADDER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LADDER_STRICT "Treat warnings as errors" OFF)
option(LADDER_ASAN "Build the C libraries under AddressSanitizer and UBSan" OFF)

include(toolchain/cmake/Settings.cmake)
add_subdirectory(common)
add_subdirectory(toolchain)

if(LADDER_EXAMPLES)
  add_subdirectory(vector_add)
  add_subdirectory(julia)
  add_subdirectory(ripple)
  add_subdirectory(shared_sync)
  add_subdirectory(dot_product)
  add_subdirectory(ray_constant)
  add_subdirectory(dist_array)
  add_subdirectory(further)
endif()

ladder_list_lessons()

if(LADDER_TESTS AND LADDER_EXAMPLES)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(toolchain/cmake/Package.cmake)
endif()
