# The two papers' methods, and the files that hold their models.
placegraph_library(baselines
  FOLDERS almeida learning subway
  SOURCES load.cpp sign_model.cpp
  PUBLIC placegraph_signs
  PRIVATE placegraph_metrics libsvm::libsvm)
placegraph_embed(placegraph_baselines SubwayModel data/models/subway.signs)
# SignReader refers to it only weakly, which would not draw it out of the archive.
target_link_options(placegraph_baselines INTERFACE
                    LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>placegraph_load_baseline)

# To train and measure them on labelled images.
if(NOT placegraph_sign_training_LACKS)
  placegraph_library(sign_training
    FOLDERS training
    PUBLIC placegraph_baselines placegraph_metrics
    PRIVATE placegraph_ingest $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
