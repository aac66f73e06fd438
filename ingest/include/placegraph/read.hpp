#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "placegraph/observation.hpp"

namespace placegraph {

struct ReadOptions {
  double min_score = 0.25;  // Detections that score less are dropped.

  // Called before a read that has to wait for more input, as on a live pipe.
  std::function<void()> before_wait;
};

// An observation, and where it was read.
struct Record {
  Observation observation;
  std::string file;  // As the user named it; "-" for standard input.
  size_t line = 0;   // 0 if the format has no useful lines.
};

// Calls `visit` with each observation in the files, in order, as soon as it has been read. The path
// "-" is standard input. The record is reused for the next call; `visit` may move from its
// observation. Throws kNotFound, or kBadInput with the file and line; that also goes for a
// kBadInput that `visit` throws.
void ReadObservations(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
                      const std::function<void(Record&)>& visit);

}  // namespace placegraph
