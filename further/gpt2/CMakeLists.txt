ladder_add_example(gpt2)

# Only --prompt needs these. Without them, the steps are still checked and timed.
find_path(LADDER_JANSSON_HEADERS jansson.h)
find_path(LADDER_PCRE2_HEADERS pcre2.h)
find_library(LADDER_JANSSON_LIBRARY jansson)
find_library(LADDER_PCRE2_LIBRARY pcre2-8)
if(NOT (LADDER_JANSSON_HEADERS AND LADDER_PCRE2_HEADERS AND LADDER_JANSSON_LIBRARY AND LADDER_PCRE2_LIBRARY))
  message(STATUS "gpt2 will take no --prompt without libjansson-dev and libpcre2-dev")
  return()
endif()

add_library(gpt2_files STATIC files/checkpoint.c files/download.c files/folder.c files/tokenizer.c)
target_include_directories(gpt2_files PRIVATE "${PROJECT_SOURCE_DIR}" ${LADDER_JANSSON_HEADERS} ${LADDER_PCRE2_HEADERS})
target_link_libraries(gpt2_files PRIVATE CudaLadder::common ${LADDER_JANSSON_LIBRARY} ${LADDER_PCRE2_LIBRARY})
target_link_libraries(gpt2 PRIVATE gpt2_files)
target_compile_definitions(gpt2 PRIVATE GPT2_READS_FILES)
