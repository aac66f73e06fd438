# Defines placegraph::onnxruntime: the system's ONNX Runtime if it has one that loads opset 22, and
# otherwise a copy that is fetched when something first needs it, and installed with the libraries.
set(PLACEGRAPH_ONNXRUNTIME "" CACHE PATH "Where to keep the fetched ONNX Runtime: include/ and lib/")

find_package(onnxruntime 1.21 QUIET CONFIG)
if(onnxruntime_FOUND AND NOT PLACEGRAPH_ONNXRUNTIME)
  add_library(placegraph::onnxruntime INTERFACE IMPORTED)
  target_link_libraries(placegraph::onnxruntime INTERFACE onnxruntime::onnxruntime)
  return()
endif()

if(NOT PLACEGRAPH_ONNXRUNTIME)
  set(PLACEGRAPH_ONNXRUNTIME ${PROJECT_BINARY_DIR}/runtime)
endif()
set(onnxruntime_library ${PLACEGRAPH_ONNXRUNTIME}/lib/libonnxruntime.so.1)
set(onnxruntime_notices ${PLACEGRAPH_ONNXRUNTIME}/notices/)
file(MAKE_DIRECTORY ${PLACEGRAPH_ONNXRUNTIME}/include)
add_custom_command(OUTPUT ${onnxruntime_library}
  COMMAND python3 -I ${PROJECT_SOURCE_DIR}/cmake/fetch_onnxruntime.py ${PLACEGRAPH_ONNXRUNTIME}
          ${CMAKE_SYSTEM_PROCESSOR}
  USES_TERMINAL VERBATIM COMMENT "Getting ONNX Runtime")
add_custom_target(placegraph_onnxruntime DEPENDS ${onnxruntime_library})

add_library(placegraph::onnxruntime SHARED IMPORTED)
set_target_properties(placegraph::onnxruntime PROPERTIES
  IMPORTED_LOCATION ${onnxruntime_library}
  INTERFACE_INCLUDE_DIRECTORIES ${PLACEGRAPH_ONNXRUNTIME}/include)
add_dependencies(placegraph::onnxruntime placegraph_onnxruntime)
