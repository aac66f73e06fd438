# A target of its own, for the programs that use maps.
placegraph_library(route
  FOLDERS . ../guide
  PUBLIC placegraph_query placegraph_things)
