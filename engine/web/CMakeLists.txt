add_library(placegraph_web STATIC access.cpp api.cpp server.cpp)
placegraph_compile_quickly(placegraph_web)
target_link_libraries(placegraph_web
  PUBLIC placegraph_session placegraph_see
  PRIVATE PkgConfig::placegraph_web nlohmann_json::nlohmann_json fmt::fmt)
placegraph_embed(placegraph_web PageFile engine/web/page.*)
