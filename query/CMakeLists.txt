placegraph_library(query
  SOURCES
    adapt.cpp
    calibration.cpp
    classifier.cpp
    descent.cpp
    evidence.cpp
    fit.cpp
    learned_scorer.cpp
    model.cpp
    network.cpp
    paper_scorer.cpp
    priors.cpp
    sensor.cpp
    sign_evidence.cpp
    sign_watch.cpp
    stream_clock.cpp
    tracking.cpp
    views.cpp
  PUBLIC placegraph_graph)
# Fused multiply-add where the processor has it. Unoptimised, a fit is too slow even to test.
target_compile_options(placegraph_query PRIVATE -ffp-contract=fast -Wno-psabi $<$<CONFIG:Debug>:-O1>)
placegraph_embed(placegraph_query CocoLabels data/sensors/coco.txt)
placegraph_embed(placegraph_query CocoStuffLabels data/sensors/coco-stuff.txt)
placegraph_embed(placegraph_query Ade150Labels data/sensors/ade150.txt)

include(evaluation.cmake)
