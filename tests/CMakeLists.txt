set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}") # bin/ is for the product

# This folder comes first on the tests' PATH, so that `sort` is the system's and not the lesson.
find_program(LADDER_SORT sort REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/bin /bin NO_DEFAULT_PATH)
file(CREATE_LINK "${LADDER_SORT}" "${CMAKE_CURRENT_BINARY_DIR}/sort" SYMBOLIC)

find_package(PNG REQUIRED)
add_executable(picture tools/picture.c)
target_link_libraries(picture PRIVATE PNG::PNG)
add_executable(measure tools/measure.c)
if(LADDER_HAS_WINDOW)
  find_library(LADDER_X11_LIBRARY X11 REQUIRED)
  add_executable(close_window tools/close_window.c)
  target_link_libraries(close_window PRIVATE "${LADDER_X11_LIBRARY}")
endif()
add_library(fake_driver SHARED tools/fake_driver.c)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY fake_driver)

# These would take `./run test` over five minutes. Most of their time goes to compilers.
set(slow_suites cc cmake drawing estimate exports following libraries long_runs mistakes profile programs
                stand_in standalone targets train window)

# Runs one function of a shell file through harness.sh. The words of the test's name that are
# among huge, slow and managed become its labels, and so does gpu if it comes first. CI leaves those
# out, so a name that only speaks of a GPU must not count.
function(add_shell_test name file function)
  add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/harness.sh" ${file} ${function} ${ARGN})
  string(REGEX REPLACE "[._]" ";" labels ${name})
  list(GET labels 0 suite)
  if(NOT name MATCHES "^[^.]*[.]gpu([._]|$)")
    list(REMOVE_ITEM labels gpu)
  endif()
  if(suite IN_LIST slow_suites AND NOT gpu IN_LIST labels)
    list(APPEND labels slow)
  endif()
  list(FILTER labels INCLUDE REGEX "^(gpu|huge|slow|managed)$")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 LABELS "${labels}" ENVIRONMENT
    "LADDER_BUILD_DIR=${PROJECT_BINARY_DIR};HAS_WINDOW=${LADDER_HAS_WINDOW};HAS_EMULATOR=${LADDER_EMULATOR}")
  if(slow IN_LIST labels)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  endif()
  if(huge IN_LIST labels)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK memory)
  endif()
endfunction()

# Each test_* function is a test, and each each_* function is a test of every example.
# A further_* function is one of every further lesson.
get_property(each GLOBAL PROPERTY LADDER_EXAMPLE_NAMES)
get_property(further GLOBAL PROPERTY LADDER_FURTHER_NAMES)
file(GLOB suites RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*_test.sh)
foreach(file IN LISTS suites)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  string(REGEX REPLACE "^.*/(.*)_test.sh$" "\\1" suite ${file})
  execute_process(COMMAND bash list_tests.sh ${file} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
                  OUTPUT_VARIABLE functions COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" functions "${functions}")
  foreach(function IN LISTS functions)
    string(REGEX MATCH "^(test|each|further)_(.*)" unused ${function})
    set(name ${suite}.${CMAKE_MATCH_2})
    if(CMAKE_MATCH_1 STREQUAL "test")
      add_shell_test(${name} ${file} ${function})
    else()
      foreach(example IN LISTS ${CMAKE_MATCH_1})
        add_shell_test(${name}.${example} ${file} ${function} ${example})
      endforeach()
    endif()
  endforeach()
endforeach()

find_library(LADDER_CMOCKA cmocka)
find_path(LADDER_CMOCKA_HEADERS cmocka.h)
foreach(unit compare hash inputs numbers rewriter)
  if(LADDER_CMOCKA AND LADDER_CMOCKA_HEADERS)
    add_executable(${unit}_test units/${unit}_test.c)
    target_include_directories(${unit}_test PRIVATE "${PROJECT_SOURCE_DIR}" "${LADDER_RUNTIME_INTERFACE}")
    target_include_directories(${unit}_test SYSTEM PRIVATE "${LADDER_CMOCKA_HEADERS}")
    target_link_libraries(${unit}_test PRIVATE ladder ladder_rewriter ladder_support "${LADDER_CMOCKA}")
    add_test(NAME units.${unit} COMMAND ${unit}_test)
  else()
    add_test(NAME units.${unit} COMMAND sh -c "echo 'skipped: cmocka is not installed'; exit 77")
    set_tests_properties(units.${unit} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
set_tests_properties(units.rewriter PROPERTIES LABELS slow)
