# OpenCV's dnn module runs no network here: it lays out blobs and suppresses repeated boxes.
placegraph_library(signs
  FOLDERS signs
  PUBLIC placegraph_image
  PRIVATE placegraph_runtime opencv::dnn)
placegraph_embed(placegraph_signs PictogramModel data/models/pictograms.onnx)
placegraph_embed(placegraph_signs GlyphModel data/models/glyphs.onnx)
placegraph_embed(placegraph_signs GlyphCropModel data/models/glyph_crops.onnx)
placegraph_embed(placegraph_signs FinderModel data/models/finder.onnx)
# At -O2, GCC leaves its loops over pixels unvectorised.
set_source_files_properties(signs/ink.cpp PROPERTIES COMPILE_OPTIONS -O3)

placegraph_library(detector
  FOLDERS objects
  PUBLIC placegraph_signs
  PRIVATE placegraph_runtime opencv::dnn)

placegraph_library(see
  FOLDERS . given
  PUBLIC placegraph_signs placegraph_detector
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
