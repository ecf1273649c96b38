# `cmake --install` and CPack. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/CudaLadder)
install(TARGETS ladder ladder_emulator ladder_launcher ladder-cc EXPORT CudaLadderTargets RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(TARGETS ladder-command ladder-grade ladder_runtime RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cuda-ladder/toolkit" DESTINATION lib/cuda-ladder)
install(EXPORT CudaLadderTargets NAMESPACE CudaLadder:: DESTINATION ${package_folder})

install(DIRECTORY common DESTINATION include/cuda-ladder FILES_MATCHING PATTERN "*.h" PATTERN "*.cuh")
if(SKBUILD) # a wheel holds no links
  install(DIRECTORY toolchain/emulator/include DESTINATION lib/cuda-ladder/toolkit)
endif()
install(DIRECTORY toolchain/emulator/include DESTINATION include/cuda-ladder/toolchain/emulator)
install(FILES toolchain/launcher/launcher.h DESTINATION include/cuda-ladder/toolchain/launcher)
install(DIRECTORY toolchain/cards DESTINATION share/cuda-ladder)
install(DIRECTORY python DESTINATION share/cuda-ladder PATTERN __pycache__ EXCLUDE)
install(DIRECTORY assignments docs DESTINATION share/cuda-ladder/course)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/cuda-ladder/course)
install(FILES "${PROJECT_BINARY_DIR}/share/cuda-ladder/lessons.txt" DESTINATION share/cuda-ladder)
install(FILES toolchain/ladder/completion.bash DESTINATION share/bash-completion/completions RENAME ladder)
install(FILES toolchain/ladder/completion.zsh DESTINATION share/zsh/site-functions RENAME _ladder)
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
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # the libraries that our programs were linked with
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | clang, binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libglut3.12 | freeglut3, bubblewrap, curl")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libthrust-dev, libcub-dev, libcu++-dev, libopenblas0, python3")
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build[^/]*/")
include(CPack)
