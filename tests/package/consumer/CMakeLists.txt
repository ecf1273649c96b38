# A user's project. With LADDER_URL it fetches CUDA Ladder, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.22)
project(Consumer C CXX)

if(LADDER_URL)
  include(FetchContent)
  FetchContent_Declare(CudaLadder GIT_REPOSITORY "${LADDER_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(CudaLadder)
else()
  find_package(CudaLadder 1.0 REQUIRED)
endif()

ladder_add_executable(answer answer.cu)
target_compile_definitions(answer PRIVATE ANSWER=42)
target_link_libraries(answer PRIVATE CudaLadder::common)

add_executable(handled handled.c)
target_link_libraries(handled PRIVATE CudaLadder::common)
