# Looking into a graph. It is a target of its own so that a program that only queries needs no Boost.
find_package(Boost REQUIRED CONFIG)

placegraph_library(explore
  SOURCES
    explore.cpp
    export.cpp
    matrix.cpp
    view.cpp
  PUBLIC placegraph_graph
  PRIVATE Boost::headers pugixml::pugixml libcsv::libcsv)
