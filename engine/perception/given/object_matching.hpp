#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "placegraph/observation.hpp"

// Which image or frame each observation of another detector belongs to. Every function throws
// kBadInput, with the source, if that cannot be told. docs/formats.md has the rules.
namespace placegraph::matching {

struct GivenObservation {
  Observation observation;
  std::filesystem::path file;  // The source, or a file below it.
};

inline Frame EvidenceIn(const Observation& observation) {
  return {observation.objects, observation.signs, observation.looks, {}, {}, observation.pose};
}

struct GivenObservations {
  std::filesystem::path source;  // A file or a folder, as the user named it.
  std::vector<GivenObservation> all;
};

// The objects of each image. An image that a file of observations leaves out has nothing. One that
// has no file in a folder of label files has an empty frame, since detectors write none for it.
using ImageObjects = std::vector<std::optional<Frame>>;

// Looks at the names of the files beside the images, to know what else a name may mean.
ImageObjects MatchImages(const GivenObservations& given,
                         const std::vector<std::filesystem::path>& images);

struct FrameObjects {
  std::map<size_t, Frame> by_index;
  Frame otherwise;

  const Frame& operator[](size_t index) const {
    const auto found = by_index.find(index);
    return found == by_index.end() ? otherwise : found->second;
  }
};

// `frame_times` gives the time of every frame of the video. It is called at most once.
FrameObjects MatchVideo(const GivenObservations& given, const std::filesystem::path& video,
                        const std::function<std::vector<double>()>& frame_times);

// A camera's frames cannot have been seen before, so only one observation for them all will do.
FrameObjects MatchCamera(const GivenObservations& given);

}  // namespace placegraph::matching
