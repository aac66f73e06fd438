#pragma once

#include <string>
#include <vector>

#include "engine/vision/object_matching.hpp"
#include "placegraph/read.hpp"

namespace placegraph::cli {

// The observations of `see --objects`. With no file, nothing has objects. Each call throws
// kBadInput if it is unclear which observation is whose.
class GivenObjects {
 public:
  GivenObjects(const std::string& file, const ReadOptions& options);

  // A list for each image. Notes the images that the file leaves out.
  std::vector<std::vector<Object>> ForImages(const std::vector<std::string>& images) const;
  vision::FrameObjects ForVideo(const std::string& video) const;
  vision::FrameObjects ForCamera() const;

 private:
  vision::GivenObservations given_;
};

}  // namespace placegraph::cli
