#pragma once

#include <string>
#include <vector>

#include "placegraph/read.hpp"

namespace placegraph::cli {

// The observations of `see --objects`, and the image or frame that each belongs to.
class GivenObjects {
 public:
  // With no file, no image has objects. Throws kBadInput if it is unclear which is whose.
  GivenObjects(const std::string& file, const ReadOptions& options,
               const std::vector<std::string>& images);

  // Those whose id is the image's path or name. If no id is, the observations are in the images'
  // order, or there is one for them all.
  std::vector<Object> ForImage(size_t index) const;

  // One observation for each frame of a video, or one for them all.
  std::vector<Object> ForFrame(size_t index) const;
  void CheckFrameCount(size_t frames) const;

 private:
  std::string file_;
  std::vector<Observation> observations_;
  std::vector<std::vector<Object>> named_;  // By image; empty if they go by order.
};

}  // namespace placegraph::cli
