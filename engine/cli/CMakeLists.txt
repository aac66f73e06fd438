find_package(CLI11 REQUIRED)
# The commands spend their time in the libraries, and build a third sooner so.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_library(placegraph_report STATIC report/report.cpp report/report_parts.cpp)
placegraph_compile_quickly(placegraph_report)
target_link_libraries(placegraph_report PUBLIC placegraph_metrics fmt::fmt)
placegraph_embed(placegraph_report ReportStyle engine/cli/report/report.css)

# What both programs share: options, dispatch, terminal output and maps.
file(GLOB sources CONFIGURE_DEPENDS common/*.cpp map/*.cpp)
add_library(placegraph_cli STATIC ${sources})
placegraph_compile_quickly(placegraph_cli)
target_link_libraries(placegraph_cli
  PUBLIC placegraph_map placegraph_report nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 placegraph_map_files)
target_compile_definitions(placegraph_cli PRIVATE PLACEGRAPH_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS either/*.cpp)
add_library(placegraph_cli_either STATIC ${sources})
placegraph_compile_quickly(placegraph_cli_either)
target_link_libraries(placegraph_cli_either
  PUBLIC placegraph_cli placegraph_writer placegraph_explore placegraph_evaluate)

file(GLOB sources CONFIGURE_DEPENDS graph/*.cpp)
add_executable(placegraph ${sources})
placegraph_compile_quickly(placegraph)
target_link_libraries(placegraph PRIVATE placegraph_cli_either Threads::Threads)
add_dependencies(programs placegraph)

if(PLACEGRAPH_SIGNS)
  file(GLOB sources CONFIGURE_DEPENDS vision/*.cpp)
  add_executable(placegraph-vision ${sources})
  placegraph_compile_quickly(placegraph-vision)
  target_link_libraries(placegraph-vision PRIVATE placegraph_cli_either placegraph_see
                                                  placegraph_video placegraph_bag
                                                  placegraph_sign_training placegraph_web)
  add_dependencies(programs placegraph-vision)
endif()
