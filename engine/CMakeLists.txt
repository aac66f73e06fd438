# To ask: links neither RocksDB nor OpenCV.
placegraph_library(engine AS placegraph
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
if(NOT placegraph_evaluate_LACKS)
  placegraph_library(evaluate
    SOURCES evaluate.cpp
    PUBLIC placegraph_engine placegraph_ingest placegraph_evaluation)
endif()

# To change graphs.
if(NOT placegraph_writer_LACKS)
  placegraph_library(writer
    SOURCES writer.cpp
    PUBLIC placegraph_engine placegraph_ingest
    PRIVATE placegraph_store)
endif()

if(PLACEGRAPH_SIGNS AND NOT placegraph_signs_LACKS)
  add_subdirectory(signs)
endif()
if(PLACEGRAPH_SIGNS AND NOT placegraph_detector_LACKS)
  add_subdirectory(vision)
endif()

if(PLACEGRAPH_PROGRAMS)
  add_custom_target(programs)
  add_subdirectory(cli)
endif()
if(PLACEGRAPH_PYTHON)
  add_subdirectory(python)
endif()
