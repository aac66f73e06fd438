# To ask: links neither RocksDB, OpenCV nor an inference runtime.
placegraph_library(engine AS placegraph
  FOLDERS speech
  SOURCES api/answer_json.cpp api/engine.cpp api/open.cpp api/tracker.cpp api/typed_objects.cpp
  PUBLIC placegraph_graph placegraph_query
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
placegraph_embed(placegraph_engine
  BuiltinPack data/models/builtin.pack
  LocaleFile data/locales/*.yaml)

if(NOT placegraph_explore_LACKS)
  placegraph_library(explore
    SOURCES api/explorer.cpp
    PUBLIC placegraph_engine
    PRIVATE placegraph_links)
endif()

if(NOT placegraph_evaluate_LACKS)
  placegraph_library(evaluate
    SOURCES api/evaluate.cpp
    PUBLIC placegraph_engine placegraph_ingest placegraph_metrics)
endif()

placegraph_library(guide
  FOLDERS api/guide
  PUBLIC placegraph_engine
  PRIVATE placegraph_route)

if(NOT placegraph_map_LACKS)
  placegraph_library(map
    FOLDERS api/map
    PUBLIC placegraph_guide placegraph_ingest
    PRIVATE placegraph_map_files placegraph_published placegraph_route
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

if(NOT placegraph_writer_LACKS)
  placegraph_library(writer
    SOURCES api/writer.cpp
    PUBLIC placegraph_engine placegraph_ingest
    PRIVATE placegraph_store)
endif()

if(PLACEGRAPH_SIGNS AND NOT placegraph_session_LACKS)
  add_subdirectory(image)
  add_subdirectory(runtime)
  add_subdirectory(perception)
  if(NOT placegraph_baselines_LACKS)
    add_subdirectory(baselines)
  endif()
  placegraph_library(session
    FOLDERS live
    PUBLIC placegraph_seeing placegraph_guide
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  add_subdirectory(c)
  if(PLACEGRAPH_PROGRAMS)
    add_subdirectory(web)
  endif()
endif()

if(PLACEGRAPH_PROGRAMS)
  add_custom_target(programs)
  add_subdirectory(cli)
endif()
if(PLACEGRAPH_PYTHON)
  add_subdirectory(python)
endif()
