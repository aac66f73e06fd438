placegraph_library(graph
  SOURCES
    alias_file.cpp
    counts.cpp
    decode.cpp
    files.cpp
    graph.cpp
    graph_builder.cpp
    hash.cpp
    hierarchy.cpp
    labels.cpp
    lexicon.cpp
    limits.cpp
    output.cpp
    pack.cpp
    rules.cpp
    scene_selection.cpp
    sign_name.cpp
    suggest.cpp
    text.cpp
    vocabulary.cpp
    yaml.cpp
  PRIVATE PkgConfig::placegraph_utf8proc PkgConfig::placegraph_yaml)
placegraph_embed(placegraph_graph CocoClasses data/sensors/coco.txt)
placegraph_embed(placegraph_graph Aliases data/vocabulary/aliases.txt)
placegraph_embed(placegraph_graph Synonyms data/vocabulary/synonyms.txt)
placegraph_embed(placegraph_graph Kinds data/vocabulary/kinds.txt)
placegraph_embed(placegraph_graph SceneAliases data/vocabulary/scene_aliases.txt)
placegraph_embed(placegraph_graph SunLevels data/vocabulary/levels_sun.txt)
placegraph_embed(placegraph_graph AddedLevels data/vocabulary/levels_added.txt)

if(PLACEGRAPH_PROGRAMS)
  include(explore.cmake)
endif()
if(NOT placegraph_writer_LACKS)
  add_subdirectory(store)
endif()
