# These link only with libFuzzer; ./run builds them so.
foreach(name pack readers)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE placegraph_ingest placegraph_query fmt::fmt)
  if(PLACEGRAPH_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Left in the list of compile commands, for clang-tidy.
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
