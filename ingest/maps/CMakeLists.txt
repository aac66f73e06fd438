# A target of its own, so that a program that only reads observations needs none of these.
placegraph_library(published
  FOLDERS .
  PUBLIC placegraph_ingest
  PRIVATE simdjson::simdjson pugixml::pugixml libcsv::libcsv PkgConfig::placegraph_maps bz2::bz2
          Threads::Threads $<BUILD_INTERFACE:Boost::headers>)
# Each takes as long to compile as the rest together.
set_source_files_properties(floor.cpp osm_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(placegraph_published SYSTEM PRIVATE ${PLACEGRAPH_osmium_INCLUDE_DIR})
target_compile_definitions(placegraph_published PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
