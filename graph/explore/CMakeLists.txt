# A target of its own, so that a program that only queries needs no Boost.
placegraph_library(links
  FOLDERS .
  PUBLIC placegraph_graph
  PRIVATE $<BUILD_INTERFACE:Boost::headers> pugixml::pugixml libcsv::libcsv)
