placegraph_library(store
  FOLDERS .
  PUBLIC placegraph_graph
  PRIVATE PkgConfig::placegraph_rocksdb)
