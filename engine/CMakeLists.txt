# To ask: links neither RocksDB nor OpenCV.
placegraph_library(engine
  SOURCES
    answer_json.cpp
    answer_text.cpp
    engine.cpp
    open.cpp
    tracker.cpp
    training.cpp
  PUBLIC placegraph_graph placegraph_query
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
placegraph_embed(placegraph_engine BuiltinPack data/builtin/builtin.pack)

# To measure an engine on labelled files.
placegraph_library(evaluate
  SOURCES evaluate.cpp
  PUBLIC placegraph_engine placegraph_ingest placegraph_evaluation)

# To change graphs.
placegraph_library(writer
  SOURCES writer.cpp
  PUBLIC placegraph_engine placegraph_ingest
  PRIVATE placegraph_store)

if(PLACEGRAPH_SIGNS)
  include(${PROJECT_SOURCE_DIR}/cmake/opencv.cmake)
  add_subdirectory(signs)
  add_subdirectory(vision)
endif()

add_custom_target(programs)
add_subdirectory(cli)
