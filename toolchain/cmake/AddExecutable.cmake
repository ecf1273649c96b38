# ladder_add_executable(NAME source... [OPTIONS flag...])
#
# An ordinary executable target, whose code ladder-cc compiles for the GPU, the emulator and the
# sanitizer. It honours the target's include folders, definitions and libraries. OPTIONS go to ladder-cc.
function(ladder_add_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/${name}.ladder.o")

  # Messages name a source as ladder-cc was given it, so give the short name.
  set(inputs "")
  set(short_names "")
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(source "${source}" ABSOLUTE)
    file(RELATIVE_PATH short_name "${CMAKE_SOURCE_DIR}" "${source}")
    list(APPEND inputs "${source}")
    if(NOT source MATCHES "\\.(h|hpp|cuh)$")
      list(APPEND short_names "${short_name}")
    endif()
  endforeach()

  set(flags --nvcc none)
  if(LADDER_NVCC)
    set(flags --nvcc "${LADDER_NVCC}")
  endif()
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  if(CMAKE_CUDA_ARCHITECTURES)
    list(JOIN CMAKE_CUDA_ARCHITECTURES , architectures)
    list(APPEND flags -arch=${architectures})
  endif()
  if(CMAKE_CXX_COMPILER)
    list(APPEND flags --cxx "${CMAKE_CXX_COMPILER}")
  endif()
  if(CMAKE_CXX_STANDARD MATCHES "^(11|14|17|20)$")
    list(APPEND flags -std=c++${CMAKE_CXX_STANDARD})
  endif()

  get_property(headers GLOBAL PROPERTY LADDER_HEADERS)
  file(GLOB_RECURSE our_headers "${headers}/common/*.h" "${headers}/common/*.cuh" "${headers}/toolchain/*.h")
  set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  cmake_policy(PUSH)
  cmake_policy(SET CMP0116 NEW)
  add_custom_command(
    OUTPUT "${object}"
    COMMAND CudaLadder::ladder-cc --object ${flags} "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
            "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
            ${arg_OPTIONS} ${short_names} -o "${object}" --depfile "${object}.d"
    DEPENDS ${inputs} ${our_headers} CudaLadder::ladder-cc CudaLadder::ladder CudaLadder::emulator CudaLadder::launcher
    DEPFILE "${object}.d"
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Compiling ${name} with ladder-cc"
    COMMAND_EXPAND_LISTS VERBATIM)
  cmake_policy(POP)

  add_executable(${name} "${object}")
  set_property(TARGET ${name} PROPERTY LINK_LIBRARIES CudaLadder::common stdc++)
  if(CMAKE_CXX_COMPILER)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  else()
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  endif()
endfunction()
