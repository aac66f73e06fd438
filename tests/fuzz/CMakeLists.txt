# These link only with libFuzzer; ./run builds them so.
function(placegraph_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN} fmt::fmt)
  if(PLACEGRAPH_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Left in the list of compile commands, for clang-tidy.
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

placegraph_fuzzer(pack placegraph_query)
placegraph_fuzzer(readers placegraph_ingest)
placegraph_fuzzer(texts placegraph_map placegraph_map_files)
placegraph_fuzzer(published placegraph_map placegraph_map_files)
if(PLACEGRAPH_SIGNS)
  placegraph_fuzzer(media placegraph_baselines placegraph_video placegraph_hub)
endif()
