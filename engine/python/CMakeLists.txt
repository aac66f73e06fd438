find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.9 REQUIRED CONFIG)

# The build folder holds the whole package, so that the tests need no second build.
set(package ${PROJECT_BINARY_DIR}/python/placegraph)
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/placegraph CONFIGURE_DEPENDS
     placegraph/*.py placegraph/*.pyi placegraph/py.typed)
foreach(file IN LISTS files)
  configure_file(placegraph/${file} ${package}/${file} COPYONLY)
endforeach()

# placegraph_module(NAME SOURCES LIBRARY...)
function(placegraph_module name source)
  set(target placegraph_python${name})
  Python_add_library(${target} MODULE WITH_SOABI ${source})
  placegraph_compile_quickly(${target})
  target_link_libraries(${target} PRIVATE pybind11::headers fmt::fmt ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden
                                             LIBRARY_OUTPUT_DIRECTORY ${package})
  if(SKBUILD)
    install(TARGETS ${target} DESTINATION placegraph)
  endif()
endfunction()

placegraph_module(_core "answer.cpp;core.cpp;explorer.cpp;maps.cpp" placegraph_map
                  placegraph_map_files placegraph_writer placegraph_evaluate placegraph_explore
                  nlohmann_json::nlohmann_json)
target_compile_definitions(placegraph_python_core PRIVATE PLACEGRAPH_VERSION="${PROJECT_VERSION}")
# A module of its own, so that a program that only queries never loads OpenCV.
if(PLACEGRAPH_SIGNS)
  placegraph_module(_signs signs.cpp placegraph_see placegraph_baselines placegraph_video
                    placegraph_bag)
endif()

if(SKBUILD)
  install(TARGETS placegraph DESTINATION placegraph/bin)
  if(PLACEGRAPH_SIGNS)
    install(TARGETS placegraph-vision DESTINATION placegraph/bin)
  endif()
  if(onnxruntime_library)
    install(FILES ${onnxruntime_library} DESTINATION placegraph)
    install(DIRECTORY ${onnxruntime_notices} DESTINATION placegraph/onnxruntime-notices)
    set_target_properties(placegraph_python_signs PROPERTIES INSTALL_RPATH $ORIGIN)
    set_target_properties(placegraph-vision PROPERTIES INSTALL_RPATH $ORIGIN/..)
  endif()
endif()
