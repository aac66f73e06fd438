placegraph_library(signs
  SOURCES
    crop_classifier.cpp
    image.cpp
    image_header.cpp
    lines.cpp
    network.cpp
    pictogram_network.cpp
    sign_reader.cpp
    speech.cpp
  PUBLIC placegraph_engine opencv::core opencv::imgproc
  PRIVATE opencv::dnn opencv::imgcodecs)

include(papers.cmake)
placegraph_embed(placegraph_signs PictogramModel data/signs/pictograms.onnx)
