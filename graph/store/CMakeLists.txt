placegraph_library(store
  SOURCES
    batch.cpp
    database.cpp
    entry.cpp
    folder.cpp
    intake.cpp
    store.cpp
    transaction.cpp
  PUBLIC placegraph_graph
  PRIVATE PkgConfig::placegraph_rocksdb)
