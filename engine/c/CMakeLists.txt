# It links no codec, no HTTP and no reader of files; a part that needed one would fail to link.
add_library(placegraph_c SHARED c.cpp)
add_library(placegraph::c ALIAS placegraph_c)
target_include_directories(placegraph_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
target_link_libraries(placegraph_c PRIVATE placegraph_session placegraph_map_format fmt::fmt
                                           $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_options(placegraph_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT PLACEGRAPH_SANITIZE)
  target_link_options(placegraph_c PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(placegraph_c PROPERTIES EXPORT_NAME c SOVERSION 0
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(PLACEGRAPH_PROGRAMS AND NOT SKBUILD)
  set_target_properties(placegraph_c PROPERTIES INSTALL_RPATH $ORIGIN/placegraph BUILD_WITH_INSTALL_RPATH ON
                                                INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS placegraph_c EXPORT placegraph-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
else()
  set_target_properties(placegraph_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
