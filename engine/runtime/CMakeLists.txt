placegraph_library(runtime
  FOLDERS .
  PUBLIC placegraph_engine opencv::core
  PRIVATE placegraph::onnxruntime)

placegraph_library(model_folder
  SOURCES hub/catalogue.cpp hub/model_folder.cpp
  PUBLIC placegraph_engine)
placegraph_embed(placegraph_model_folder Downloads data/models/downloads.yaml)

if(NOT placegraph_see_LACKS)
  placegraph_library(hub
    SOURCES hub/download.cpp hub/transfer.cpp
    PUBLIC placegraph_model_folder
    PRIVATE PkgConfig::placegraph_hub)
  # ModelFolder refers to it only weakly, which would not draw it out of the archive.
  target_link_options(placegraph_hub INTERFACE
                      LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>placegraph_downloader)
endif()
