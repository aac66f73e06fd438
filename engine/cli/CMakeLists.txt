find_package(CLI11 REQUIRED)

# What both programs share: options, dispatch and terminal output.
add_library(placegraph_cli STATIC
  answers.cpp
  command.cpp
  evaluation_output.cpp
  ignored_names.cpp
  options.cpp
  terminal.cpp)
target_link_libraries(placegraph_cli PUBLIC placegraph_engine placegraph_ingest fmt::fmt nlohmann_json::nlohmann_json
                                     PRIVATE CLI11::CLI11)
target_link_libraries(placegraph_cli PUBLIC placegraph_evaluation)
target_compile_definitions(placegraph_cli PRIVATE PLACEGRAPH_VERSION="${PROJECT_VERSION}")

add_executable(placegraph
  batch.cpp
  convert.cpp
  describe.cpp
  explore_options.cpp
  export.cpp
  evaluate.cpp
  hand_over.cpp
  info.cpp
  main.cpp
  matrix.cpp
  query.cpp
  track.cpp
  where.cpp
  write.cpp)
target_link_libraries(placegraph PRIVATE placegraph_cli placegraph_writer Threads::Threads)
target_link_libraries(placegraph PRIVATE placegraph_explore)
target_link_libraries(placegraph PRIVATE placegraph_evaluate)
add_dependencies(programs placegraph)

if(PLACEGRAPH_SIGNS)
  add_executable(placegraph-vision
    given_objects.cpp
    images.cpp
    see.cpp
    signs_classify.cpp
    signs_training.cpp
    signs_read.cpp
    vision_main.cpp)
  target_link_libraries(placegraph-vision PRIVATE placegraph_cli placegraph_signs)
  target_link_libraries(placegraph-vision PRIVATE placegraph_sign_training)
  target_link_libraries(placegraph-vision PRIVATE placegraph_vision)
  add_dependencies(programs placegraph-vision)
endif()
