# The lessons after the seven. Plain ./run does not wait for these.
set(LADDER_IS_FURTHER ON)
add_subdirectory(transpose)
add_subdirectory(histogram)
add_subdirectory(heat)
add_subdirectory(matmul)
add_subdirectory(scan)
add_subdirectory(streams)
