placegraph_library(query
  FOLDERS answer map model stream train
  PUBLIC placegraph_graph)
# Fused multiply-add where the processor has it. Unoptimised, a fit is too slow even to test.
target_compile_options(placegraph_query PRIVATE -ffp-contract=fast -Wno-psabi)
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  target_compile_options(placegraph_query PRIVATE -O1)
  set_target_properties(placegraph_query PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
placegraph_embed(placegraph_query
  FittedNumbers data/models/fitted.yaml
  SensorTable data/sensors/*.txt)

add_subdirectory(evaluate)
add_subdirectory(things)
add_subdirectory(route)
