placegraph_library(vision AS detector
  SOURCES
    camera.cpp
    decoding/container.cpp
    decoding/decoder.cpp
    decoding/demuxer.cpp
    decoding/picture.cpp
    detector.cpp
    layouts.cpp
    matching/frames.cpp
    matching/images.cpp
    matching/names.cpp
    model_input.cpp
    onnx_model.cpp
    video.cpp
  PUBLIC placegraph_signs
  PRIVATE PkgConfig::placegraph_ffmpeg opencv::videoio ${CMAKE_DL_LIBS})

# Optional, and never linked: the program opens the library when it is given a detector.
set(hint ${PROJECT_BINARY_DIR}/onnxruntime)
find_path(ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h HINTS ${hint}/include
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(ONNXRUNTIME_LIBRARY onnxruntime HINTS ${hint}/lib)
if(ONNXRUNTIME_INCLUDE_DIR AND ONNXRUNTIME_LIBRARY)
  target_include_directories(placegraph_vision SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE_DIR})
  set_source_files_properties(onnx_model.cpp PROPERTIES
    COMPILE_DEFINITIONS PLACEGRAPH_ONNXRUNTIME="${ONNXRUNTIME_LIBRARY}")
endif()
