# A target of its own, so that a program that only queries needs no Boost.
placegraph_library(route
  FOLDERS .
  PUBLIC placegraph_query placegraph_things
  PRIVATE $<BUILD_INTERFACE:Boost::headers>)
