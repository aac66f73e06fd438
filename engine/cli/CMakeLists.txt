find_package(CLI11 REQUIRED)

# What both programs share: options, dispatch and terminal output.
add_library(placegraph_cli STATIC
  command.cpp
  evaluation_output.cpp
  terminal.cpp)
target_link_libraries(placegraph_cli PUBLIC placegraph_graph fmt::fmt nlohmann_json::nlohmann_json
                                     PRIVATE CLI11::CLI11)
target_link_libraries(placegraph_cli PUBLIC placegraph_evaluation)
target_compile_definitions(placegraph_cli PRIVATE PLACEGRAPH_VERSION="${PROJECT_VERSION}")
