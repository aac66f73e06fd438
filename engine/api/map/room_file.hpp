#pragma once

#include "graph/base/hash.hpp"
#include "placegraph/building.hpp"
#include "placegraph/read.hpp"
#include "query/answer/classifier.hpp"
#include "query/map/sightings.hpp"

namespace placegraph {

// Adds the observations of one file to a building, each as a room. The building must outlive it.
class RoomFile {
 public:
  // With a classifier, each room gets a scene, which also names it if it has no name.
  RoomFile(Building& building, const Classifier* classifier, std::optional<double> time);

  // The scene graph node of the next observation.
  void SetNode(const RoomNode& node) { node_ = node; }
  void Add(const Observation& observation);

  // Adds a scene graph's connections.
  void Finish();

 private:
  Building& building_;
  const Classifier* classifier_;
  std::optional<double> time_;
  RoomNamer namer_{building_};
  NameMap<size_t> by_name_, by_node_;
  std::optional<RoomNode> node_;
  std::vector<std::pair<uint64_t, uint64_t>> edges_;
};

}  // namespace placegraph
