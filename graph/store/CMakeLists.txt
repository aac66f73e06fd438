placegraph_library(store
  SOURCES
    folder.cpp
    store.cpp
    transaction.cpp
  PUBLIC placegraph_graph
  PRIVATE PkgConfig::placegraph_rocksdb)
