placegraph_library(ingest AS read
  FOLDERS . core formats json table
  PUBLIC placegraph_graph
  PRIVATE simdjson::simdjson pugixml::pugixml libcsv::libcsv)
