# Knows only labels, so that it serves scenes and sign images alike.
placegraph_library(evaluation
  SOURCES
    evaluation.cpp
    evaluation_json.cpp
    folds.cpp
    report.cpp
    report_parts.cpp
  PUBLIC placegraph_graph
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
placegraph_embed(placegraph_evaluation ReportStyle query/report.css)
