placegraph_library(graph
  FOLDERS base names scenes signs
  SOURCES map/rooms.cpp
  PRIVATE PkgConfig::placegraph_utf8proc PkgConfig::placegraph_yaml)
placegraph_embed(placegraph_graph
  CocoClasses data/sensors/coco.txt
  Aliases data/vocabulary/aliases.txt
  Synonyms data/vocabulary/synonyms.txt
  Kinds data/vocabulary/kinds.txt
  PhraseWords data/vocabulary/phrase_words.txt
  Fields data/vocabulary/fields.txt
  SmallWords data/vocabulary/languages/small_words.txt
  Spanish data/vocabulary/languages/es.txt
  Portuguese data/vocabulary/languages/pt.txt
  French data/vocabulary/languages/fr.txt
  Italian data/vocabulary/languages/it.txt
  German data/vocabulary/languages/de.txt
  Chinese data/vocabulary/languages/zh.txt
  Japanese data/vocabulary/languages/ja.txt
  Korean data/vocabulary/languages/ko.txt
  SceneAliases data/vocabulary/scene_aliases.txt
  SignWords data/vocabulary/sign_words.txt
  Mobility data/vocabulary/mobility.txt
  SunLevels data/vocabulary/levels_sun.txt
  AddedLevels data/vocabulary/levels_added.txt)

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
