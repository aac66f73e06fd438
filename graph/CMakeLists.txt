placegraph_library(graph
  FOLDERS base names scenes signs
  SOURCES map/poses.cpp map/rooms.cpp map/ways.cpp
  PRIVATE PkgConfig::placegraph_utf8proc PkgConfig::placegraph_yaml)
placegraph_embed(placegraph_graph
  CocoClasses data/sensors/coco.txt
  Vocabulary data/vocabulary/*.txt
  LanguageTable data/vocabulary/languages/*.txt)

if(NOT placegraph_explore_LACKS)
  add_subdirectory(explore)
endif()
placegraph_library(map_format
  SOURCES map/map_file.cpp map/map_writer.cpp
  PUBLIC placegraph_graph
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(NOT placegraph_map_LACKS)
  placegraph_library(map_files
    SOURCES map/diff.cpp map/drawing.cpp map/export.cpp map/layout.cpp map/plan.cpp
    PUBLIC placegraph_map_format
    PRIVATE pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
if(NOT placegraph_writer_LACKS)
  add_subdirectory(store)
endif()
