# These three take raw pixels, and need only OpenCV's core and imgproc, and ONNX Runtime.
placegraph_library(sign_reading
  FOLDERS signs
  PUBLIC placegraph_pixels
  PRIVATE placegraph_runtime)
placegraph_embed(placegraph_sign_reading
  PictogramModel data/models/pictograms.onnx
  SmallPictogramModel data/models/pictograms_small.onnx
  GlyphCropModel data/models/glyph_crops.onnx
  FinderModel data/models/finder.onnx
  ReaderModel data/models/reader.onnx
  LayoutModel data/models/layout.onnx)

placegraph_library(objects
  FOLDERS objects
  PUBLIC placegraph_sign_reading
  PRIVATE placegraph_runtime)

placegraph_library(seeing
  FOLDERS . given look
  PUBLIC placegraph_objects placegraph_model_folder
  PRIVATE Threads::Threads placegraph_things $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
placegraph_embed(placegraph_seeing
  ModelGraph data/models/*_graph.onnx
  SceneEmbeddings data/models/scenes.embeddings
  SmallLookModel data/models/look_small.onnx)

# These add image files, and the download of models.
if(NOT placegraph_signs_LACKS)
  placegraph_bundle(signs placegraph_sign_reading placegraph_image)
  placegraph_bundle(detector placegraph_objects placegraph_signs)
endif()
if(NOT placegraph_see_LACKS)
  placegraph_bundle(see placegraph_seeing placegraph_detector placegraph_hub)
endif()
