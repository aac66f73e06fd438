# Knows only labels, so that it serves scenes and sign images alike.
placegraph_library(metrics
  FOLDERS .
  PUBLIC placegraph_graph
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(placegraph_metrics
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/query/include>)
