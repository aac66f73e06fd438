#pragma once

#include <string>
#include <vector>

#include "engine/perception/given/object_matching.hpp"
#include "placegraph/read.hpp"

namespace placegraph::cli {

// The observations of `see --objects`. With no file, nothing has objects. Each call throws
// kBadInput if it is unclear which observation is whose.
class GivenObjects {
 public:
  GivenObjects(const std::string& file, const ReadOptions& options);

  // A list for each image. Notes the images that the file leaves out.
  std::vector<Frame> ForImages(const std::vector<std::string>& images) const;
  matching::FrameObjects ForVideo(const std::string& video) const;
  matching::FrameObjects ForCamera() const;

 private:
  matching::GivenObservations given_;
};

}  // namespace placegraph::cli
