# ladder_link_flags(RESULT library...): flags that link these wherever the package is installed.
#
# They name the file that a program loads, such as libpng16.so.16, so linking needs no -dev package.
# A wheel brings those files in lib/bundled/, except zlib, which Python itself needs.
function(ladder_link_flags result)
  set(flags "")
  foreach(library IN LISTS ARGN)
    get_filename_component(folder "${library}" DIRECTORY)
    get_filename_component(file "${library}" NAME)
    execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${library}" OUTPUT_VARIABLE header ERROR_QUIET)
    if(header MATCHES "SONAME +([^\n]+)")
      set(file "${CMAKE_MATCH_1}")
    endif()
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags "-L${folder}")
    endif()
    list(APPEND flags "-l:${file}")
    if(SKBUILD AND NOT file MATCHES "^libz[.]")
      file(REAL_PATH "${library}" library)
      install(FILES "${library}" DESTINATION lib/bundled RENAME "${file}")
    endif()
  endforeach()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

if(SKBUILD)
  set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib/bundled")
endif()
