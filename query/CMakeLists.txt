placegraph_library(query
  FOLDERS answer map model track train
  PUBLIC placegraph_graph)
# Fused multiply-add where the processor has it. Unoptimised, a fit is too slow even to test.
target_compile_options(placegraph_query PRIVATE -ffp-contract=fast -Wno-psabi $<$<CONFIG:Debug>:-O1>)
placegraph_embed(placegraph_query CocoLabels data/sensors/coco.txt)
placegraph_embed(placegraph_query CocoStuffLabels data/sensors/coco-stuff.txt)
placegraph_embed(placegraph_query Ade150Labels data/sensors/ade150.txt)

add_subdirectory(evaluate)
if(NOT placegraph_map_LACKS)
  add_subdirectory(route)
endif()
