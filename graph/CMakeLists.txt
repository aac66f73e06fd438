placegraph_library(graph
  FOLDERS base names scenes
  SOURCES map/rooms.cpp
  PRIVATE PkgConfig::placegraph_utf8proc PkgConfig::placegraph_yaml)
placegraph_embed(placegraph_graph CocoClasses data/sensors/coco.txt)
placegraph_embed(placegraph_graph Aliases data/vocabulary/aliases.txt)
placegraph_embed(placegraph_graph Synonyms data/vocabulary/synonyms.txt)
placegraph_embed(placegraph_graph Kinds data/vocabulary/kinds.txt)
placegraph_embed(placegraph_graph PhraseWords data/vocabulary/phrase_words.txt)
placegraph_embed(placegraph_graph Fields data/vocabulary/fields.txt)
placegraph_embed(placegraph_graph SmallWords data/vocabulary/languages/small_words.txt)
placegraph_embed(placegraph_graph Spanish data/vocabulary/languages/es.txt)
placegraph_embed(placegraph_graph Portuguese data/vocabulary/languages/pt.txt)
placegraph_embed(placegraph_graph French data/vocabulary/languages/fr.txt)
placegraph_embed(placegraph_graph Italian data/vocabulary/languages/it.txt)
placegraph_embed(placegraph_graph German data/vocabulary/languages/de.txt)
placegraph_embed(placegraph_graph Chinese data/vocabulary/languages/zh.txt)
placegraph_embed(placegraph_graph Japanese data/vocabulary/languages/ja.txt)
placegraph_embed(placegraph_graph Korean data/vocabulary/languages/ko.txt)
placegraph_embed(placegraph_graph SceneAliases data/vocabulary/scene_aliases.txt)
placegraph_embed(placegraph_graph SignWords data/vocabulary/sign_words.txt)
placegraph_embed(placegraph_graph Mobility data/vocabulary/mobility.txt)
placegraph_embed(placegraph_graph SunLevels data/vocabulary/levels_sun.txt)
placegraph_embed(placegraph_graph AddedLevels data/vocabulary/levels_added.txt)

if(NOT placegraph_explore_LACKS)
  add_subdirectory(explore)
endif()
if(NOT placegraph_map_LACKS)
  placegraph_library(map_files
    SOURCES map/diff.cpp map/drawing.cpp map/layout.cpp map/map_file.cpp
    PUBLIC placegraph_graph
    PRIVATE pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
if(NOT placegraph_writer_LACKS)
  add_subdirectory(store)
endif()
