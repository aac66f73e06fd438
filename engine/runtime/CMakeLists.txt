placegraph_library(runtime
  FOLDERS .
  PUBLIC placegraph_engine opencv::core
  PRIVATE placegraph::onnxruntime)

if(NOT placegraph_see_LACKS)
  placegraph_library(hub
    FOLDERS hub
    PUBLIC placegraph_engine
    PRIVATE PkgConfig::placegraph_hub)
  placegraph_embed(placegraph_hub Downloads data/models/downloads.yaml)
endif()
