# --text needs gpt2's libraries. Without them, the steps are still checked and timed.
if(NOT TARGET ladder_gpt2)
  ladder_add_example(train)
  return()
endif()

ladder_link_flags(libraries ${LADDER_JANSSON_LIBRARY} ${LADDER_PCRE2_LIBRARY})
add_library(ladder_train STATIC files/plot.c files/saving.c files/text_file.c)
target_include_directories(ladder_train PRIVATE "${PROJECT_SOURCE_DIR}" ${LADDER_JANSSON_HEADERS})
target_link_libraries(ladder_train PRIVATE ladder_gpt2 CudaLadder::common)
install(TARGETS ladder_train DESTINATION lib)

ladder_add_example(train -DGPT2_READS_FILES -lladder_train -lladder_gpt2 ${libraries})
target_link_libraries(train PRIVATE ladder_train ladder_gpt2)
target_compile_definitions(train PRIVATE GPT2_READS_FILES)
