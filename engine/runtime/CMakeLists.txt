placegraph_library(runtime
  FOLDERS .
  PUBLIC placegraph_graph opencv::core
  PRIVATE placegraph::onnxruntime)
