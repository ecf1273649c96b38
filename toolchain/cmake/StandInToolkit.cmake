# lib/cuda-ladder/toolkit/ is laid out as a CUDA toolkit is, so that any build system can use the
# emulator. Its links are relative, and hold in an installation too.
set(toolkit "${PROJECT_BINARY_DIR}/lib/cuda-ladder/toolkit")
file(REMOVE "${toolkit}/lib64/libglut.so" "${toolkit}/lib64/libGLU.so" "${toolkit}/lib64/libGL.so")
file(MAKE_DIRECTORY "${toolkit}/bin")
file(WRITE "${toolkit}/nvvm/libdevice/README" "CMake knows a toolkit by this folder.\n")
file(CREATE_LINK ../../../../bin/ladder-cc "${toolkit}/bin/nvcc" SYMBOLIC)
if(NOT SKBUILD)
  file(CREATE_LINK ../../../include/cuda-ladder/toolchain/emulator/include "${toolkit}/include" SYMBOLIC)
endif()

# Each library is a linker script that names ours, with what the book's headers need.
string(REGEX MATCHALL "(^| )-l[^ ]+" libraries "${LADDER_LINK_FLAGS}")
string(REGEX MATCHALL "(^| )-L[^ ]+" folders "${LADDER_LINK_FLAGS}")
list(TRANSFORM folders REPLACE " ?-L(.*)" "SEARCH_DIR(\"\\1\")\n")
list(TRANSFORM libraries REPLACE "-l:" "")
if(SKBUILD)
  list(TRANSFORM libraries REPLACE "libpng" "../../../bundled/libpng")
endif()
string(JOIN "" script ${folders} "INPUT(../../../libladder.a ../../../libladder_runtime.so AS_NEEDED(" ${libraries} "))\n")
set(names cudart.so cudart_static.a cudadevrt.a cuda.so culibos.a nvToolsExt.so nvidia-ml.so
    cublas.so cublas_static.a cublasLt.so cublasLt_static.a curand.so curand_static.a)
# The books' build lines name these. Without them, our headers send a picture to a file.
foreach(library glut GLU GL)
  find_library(LADDER_${library}_LIBRARY ${library})
  if(NOT LADDER_${library}_LIBRARY)
    list(APPEND names ${library}.so)
  endif()
endforeach()
foreach(name IN LISTS names)
  file(CONFIGURE OUTPUT "${toolkit}/lib64/lib${name}" CONTENT "${script}" @ONLY)
endforeach()
