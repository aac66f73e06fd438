# OpenCV's dnn module runs no network here: it lays out blobs and suppresses repeated boxes.
placegraph_library(signs
  FOLDERS signs
  PUBLIC placegraph_image
  PRIVATE placegraph_runtime opencv::dnn)
placegraph_embed(placegraph_signs
  PictogramModel data/models/pictograms.onnx
  GlyphCropModel data/models/glyph_crops.onnx
  FinderModel data/models/finder.onnx
  ReaderModel data/models/reader.onnx
  LayoutModel data/models/layout.onnx)

placegraph_library(detector
  FOLDERS objects
  PUBLIC placegraph_signs
  PRIVATE placegraph_runtime opencv::dnn)

if(NOT placegraph_see_LACKS)
  placegraph_library(see
    FOLDERS . given look
    PUBLIC placegraph_signs placegraph_detector placegraph_hub
    PRIVATE opencv::dnn opencv::imgcodecs Threads::Threads placegraph_things
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  placegraph_embed(placegraph_see
    ModelGraph data/models/*_graph.onnx
    SceneEmbeddings data/models/scenes.embeddings
    SmallLookModel data/models/look_small.onnx)
endif()
