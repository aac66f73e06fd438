pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

placegraph_library(graph
  SOURCES
    files.cpp
    graph.cpp
    limits.cpp
    text.cpp
  PRIVATE PkgConfig::utf8proc)

include(explore.cmake)
