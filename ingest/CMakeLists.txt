placegraph_library(ingest AS read
  FOLDERS . core formats json ros table
  PUBLIC placegraph_graph
  PRIVATE simdjson::simdjson pugixml::pugixml libcsv::libcsv PkgConfig::placegraph_bags bz2::bz2)
if(NOT placegraph_map_LACKS)
  add_subdirectory(maps)
endif()
