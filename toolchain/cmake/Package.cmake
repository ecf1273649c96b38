# `cmake --install` and CPack. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/CudaLadder)
install(TARGETS ladder ladder_emulator ladder_launcher ladder-cc EXPORT CudaLadderTargets RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(TARGETS ladder_runtime LIBRARY DESTINATION lib)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cuda-ladder/toolkit" DESTINATION lib/cuda-ladder)
install(EXPORT CudaLadderTargets NAMESPACE CudaLadder:: DESTINATION ${package_folder})

set(headers include/cuda-ladder/common)
file(GLOB faces common/*.h common/*.cuh)
install(FILES ${faces} DESTINATION ${headers})
install(DIRECTORY common/book common/trial DESTINATION ${headers} FILES_MATCHING PATTERN "*.h")
install(FILES common/base/choice.h common/base/probe.h DESTINATION ${headers}/base)
install(FILES common/demo/builds.h common/demo/demo.h common/demo/probe.h DESTINATION ${headers}/demo)
install(FILES common/display/display.h common/display/show.h DESTINATION ${headers}/display)
install(DIRECTORY toolchain/emulator/include DESTINATION include/cuda-ladder/toolchain/emulator)
install(DIRECTORY toolchain/emulator/include DESTINATION ${headers}/emulator) # where 1.0 had them
install(FILES toolchain/launcher/launcher.h DESTINATION include/cuda-ladder/toolchain/launcher)
install(DIRECTORY toolchain/cards DESTINATION share/cuda-ladder)
install(FILES LICENSE DESTINATION share/doc/cuda-ladder)

write_basic_package_version_file(CudaLadderConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES toolchain/cmake/CudaLadderConfig.cmake toolchain/cmake/Toolkit.cmake toolchain/cmake/AddExecutable.cmake
              "${PROJECT_BINARY_DIR}/CudaLadderConfigVersion.cmake" DESTINATION ${package_folder})
configure_file(toolchain/cmake/cuda-ladder.pc.in cuda-ladder.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/cuda-ladder.pc" DESTINATION lib/pkgconfig)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME cuda-ladder)
set(CPACK_PACKAGE_CONTACT "The CUDA Ladder developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, binutils, libpng-dev") # ladder-cc links with these
if(LADDER_HAS_WINDOW)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", freeglut3-dev, libglu1-mesa-dev")
endif()
if(OpenMP_CXX_LIB_NAMES MATCHES "(^|;)omp")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libomp-dev")
endif()
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build[^/]*/")
include(CPack)
