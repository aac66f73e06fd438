pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)

placegraph_library(graph
  SOURCES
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
    pack.cpp
    rules.cpp
    scene_selection.cpp
    sign_name.cpp
    suggest.cpp
    text.cpp
    vocabulary.cpp
    yaml.cpp
  PRIVATE PkgConfig::utf8proc PkgConfig::yaml)
placegraph_embed(placegraph_graph CocoClasses data/sensors/coco.txt)
placegraph_embed(placegraph_graph Aliases data/vocabulary/aliases.txt)
placegraph_embed(placegraph_graph Synonyms data/vocabulary/synonyms.txt)
placegraph_embed(placegraph_graph Kinds data/vocabulary/kinds.txt)
placegraph_embed(placegraph_graph SceneAliases data/vocabulary/scene_aliases.txt)
placegraph_embed(placegraph_graph SunLevels data/vocabulary/levels_sun.txt)
placegraph_embed(placegraph_graph AddedLevels data/vocabulary/levels_added.txt)

include(explore.cmake)
add_subdirectory(store)
