pkg_check_modules(rocksdb REQUIRED IMPORTED_TARGET rocksdb)

placegraph_library(store
  SOURCES
    folder.cpp
    store.cpp
    transaction.cpp
  PUBLIC placegraph_graph
  PRIVATE PkgConfig::rocksdb)
