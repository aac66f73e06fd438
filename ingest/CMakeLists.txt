find_package(simdjson REQUIRED)

placegraph_library(ingest
  SOURCES
    input.cpp
    json_lines.cpp
    read.cpp
  PUBLIC placegraph_graph
  PRIVATE simdjson::simdjson)
