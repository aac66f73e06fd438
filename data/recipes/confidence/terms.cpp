// Answers each observation of a file as `query` does, and prints a line of JSON with the scene and
// the terms of the model of confidence. See fit.py.
// usage: confidence_terms FILE GRAPH SENSOR [SCENE...], where "" is the default.
#include <iostream>

#include "engine/api/open.hpp"
#include "graph/base/json.hpp"
#include "placegraph/read.hpp"

int main(int count, char** arguments) try {
  using namespace placegraph;
  if (count < 4) throw std::invalid_argument("give a file, a graph and a sensor");
  const Engine engine({.graph = arguments[2],
                       .sensor = arguments[3],
                       .scenes = {arguments + 4, arguments + count}});
  FrameScores scored;
  ReadObservations({arguments[1]}, {}, [&](const Record& record) {
    const Answer answer =
        EngineInternals::ClassifierOf(engine).Query(Evidence(record.observation), {}, scored);
    if (!scored.is_scored) return;
    OrderedJson terms;
    for (size_t i = 0; i < scored.terms.size(); ++i) terms[kConfidenceTerms[i]] = scored.terms[i];
    std::cout << JsonText(
                     {{"id", record.observation.id}, {"scene", answer.scene}, {"terms", terms}})
              << '\n';
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
