find_package(doctest REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)

add_library(test_support STATIC support/main.cpp)
target_link_libraries(test_support PUBLIC doctest::doctest ${RAPIDCHECK} placegraph_graph fmt::fmt
                                          nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                               PLACEGRAPH_ROOT="${PROJECT_SOURCE_DIR}")
# The tests spend their time in the libraries, so optimising them would only slow the build.
target_compile_options(test_support PUBLIC -O0)

# placegraph_tests(NAME FOLDERS folder... LINK target...): one program from the folders' tests.
function(placegraph_tests name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND /*_test.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  add_executable(${name} ${sources})
  placegraph_compile_quickly(${name})
  if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    set_target_properties(${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # They are optimised.
  endif()
  target_link_libraries(${name} PRIVATE test_support ${ARG_LINK})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

placegraph_tests(core_tests FOLDERS graph ingest query engine
  LINK placegraph_map placegraph_map_files placegraph_route placegraph_writer placegraph_store placegraph_explore placegraph_links placegraph_report)

if(PLACEGRAPH_SIGNS)
  # On its own, so that a build with the thread sanitizer is short.
  placegraph_tests(thread_tests FOLDERS threads LINK placegraph_see Threads::Threads)
  placegraph_tests(image_tests FOLDERS image perception baselines
    LINK placegraph_see placegraph_video placegraph_bag placegraph_sign_training opencv::imgcodecs)
  add_executable(see_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/see/see.cpp)
  target_link_libraries(see_example PRIVATE placegraph::see)
  add_executable(sign_candidates EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/data/recipes/signs/candidates.cpp)
  target_link_libraries(sign_candidates PRIVATE placegraph_see placegraph_runtime nlohmann_json::nlohmann_json)
  add_executable(interface_speed EXCLUDE_FROM_ALL bench/interface_speed.cpp)
  target_link_libraries(interface_speed PRIVATE placegraph_see placegraph_session placegraph_map fmt::fmt)
  add_executable(pictogram_speed EXCLUDE_FROM_ALL bench/pictogram_speed.cpp)
  target_link_libraries(pictogram_speed PRIVATE placegraph_signs fmt::fmt)
endif()
add_executable(confidence_terms EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/data/recipes/confidence/terms.cpp)
target_link_libraries(confidence_terms PRIVATE placegraph_engine placegraph_ingest nlohmann_json::nlohmann_json)
add_library(file_layer MODULE support/file_layer.cpp)
target_link_libraries(file_layer PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(file_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(fuzz)

# tests/package builds this against an installed copy. It is listed here for clang-tidy.
add_executable(embed EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/examples/embed/embed.cpp)
target_link_libraries(embed PRIVATE placegraph::placegraph)
add_executable(query_speed EXCLUDE_FROM_ALL bench/query_speed.cpp)
target_link_libraries(query_speed PRIVATE placegraph_engine placegraph_ingest fmt::fmt)
target_compile_options(query_speed PRIVATE -Wno-psabi)
add_executable(map_speed EXCLUDE_FROM_ALL bench/map_speed.cpp)
target_link_libraries(map_speed PRIVATE placegraph_map placegraph_explore fmt::fmt)
