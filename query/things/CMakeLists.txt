# A target of its own, so that a program that only queries lacks these 4 MB.
placegraph_library(things
  FOLDERS .
  PUBLIC placegraph_graph)
placegraph_embed(placegraph_things ThingEmbeddings data/models/things.embeddings)
