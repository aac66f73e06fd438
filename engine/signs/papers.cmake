# The two papers' methods, and the files that hold their models.
target_sources(placegraph_signs PRIVATE
  almeida/descriptors.cpp
  almeida/model.cpp
  almeida/neighbours.cpp
  almeida/perceptron.cpp
  almeida/standardiser.cpp
  learning/samples.cpp
  learning/svm.cpp
  learning/trainer.cpp
  sign_model.cpp
  subway/blob.cpp
  subway/cascade.cpp
  subway/gradients.cpp
  subway/hmm.cpp
  subway/pipeline.cpp
  subway/recogniser.cpp
  subway/skeleton.cpp)
target_link_libraries(placegraph_signs PRIVATE placegraph_evaluation libsvm::libsvm)
placegraph_embed(placegraph_signs SubwayModel data/subway/glyphs.signs)

# To train and measure them on labelled images.
if(NOT placegraph_sign_training_LACKS)
  placegraph_library(sign_training
    SOURCES
      learning/labelled_images.cpp
      sign_training.cpp
      subway/boosting.cpp
      subway/trainer.cpp
    PUBLIC placegraph_signs placegraph_evaluation
    PRIVATE placegraph_ingest $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
