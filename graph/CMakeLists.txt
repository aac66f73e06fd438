placegraph_library(graph
  FOLDERS base names scenes
  PRIVATE PkgConfig::placegraph_utf8proc PkgConfig::placegraph_yaml)
placegraph_embed(placegraph_graph CocoClasses data/sensors/coco.txt)
placegraph_embed(placegraph_graph Aliases data/vocabulary/aliases.txt)
placegraph_embed(placegraph_graph Synonyms data/vocabulary/synonyms.txt)
placegraph_embed(placegraph_graph Kinds data/vocabulary/kinds.txt)
placegraph_embed(placegraph_graph SceneAliases data/vocabulary/scene_aliases.txt)
placegraph_embed(placegraph_graph SignWords data/vocabulary/sign_words.txt)
placegraph_embed(placegraph_graph SunLevels data/vocabulary/levels_sun.txt)
placegraph_embed(placegraph_graph AddedLevels data/vocabulary/levels_added.txt)

if(NOT placegraph_explore_LACKS)
  add_subdirectory(explore)
endif()
if(NOT placegraph_writer_LACKS)
  add_subdirectory(store)
endif()
