placegraph_library(signs
  SOURCES
    convolution.cpp
    crop_classifier.cpp
    draw.cpp
    frame_reader.cpp
    glyph_finder.cpp
    glyph_network.cpp
    image.cpp
    image_header.cpp
    ink.cpp
    lines.cpp
    network.cpp
    pictogram_network.cpp
    pictogram_finder.cpp
    plate_view.cpp
    sign_reader.cpp
    speech.cpp
  PUBLIC placegraph_engine opencv::core opencv::imgproc
  PRIVATE opencv::dnn opencv::imgcodecs)

include(papers.cmake)
placegraph_embed(placegraph_signs PictogramModel data/signs/pictograms.onnx)
placegraph_embed(placegraph_signs GlyphModel data/glyphs/glyphs.onnx)
placegraph_embed(placegraph_signs GlyphCropModel data/glyphs/crops.onnx)
placegraph_embed(placegraph_signs FinderModel data/finder/finder.onnx)
# At -O2, GCC leaves their loops over pixels unvectorised.
set_source_files_properties(convolution.cpp ink.cpp PROPERTIES COMPILE_OPTIONS -O3)
