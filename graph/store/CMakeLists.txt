placegraph_library(store
  FOLDERS .
  PUBLIC placegraph_graph
  PRIVATE rocksdb::rocksdb)
