# find_package(CudaLadder) gives the target CudaLadder::common and the function ladder_add_executable.
if(TARGET CudaLadder::common)
  return()
endif()
cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/CudaLadderTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Toolkit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake")

# Global, as CudaLadder::common is, so that every folder of the project sees them.
set_target_properties(CudaLadder::ladder CudaLadder::emulator CudaLadder::launcher CudaLadder::ladder-cc PROPERTIES IMPORTED_GLOBAL ON)
get_filename_component(CudaLadder_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include/cuda-ladder" ABSOLUTE)
ladder_define_common("${CudaLadder_INCLUDE_DIR}")
