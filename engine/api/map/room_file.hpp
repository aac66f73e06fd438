#pragma once

#include <map>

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
  void Add(const Record& record);

  // Adds a scene graph's connections. Throws kBadInput if it is of another building.
  void Finish();

 private:
  std::string OriginOf(const Record& record, const std::optional<RoomNode>& node);
  std::optional<size_t> Known(const std::string& origin, const std::string& name) const;
  void Compare(const Building::Room& known, const Building::Room& room, const std::string& id);

  Building& building_;
  const Classifier* classifier_;
  std::optional<double> time_;
  RoomNamer namer_{building_};
  NameMap<size_t> by_name_, by_origin_;
  std::map<std::string, size_t> unnamed_;  // How many of each file and scene there have been.
  std::optional<RoomNode> node_;
  std::vector<std::pair<uint64_t, uint64_t>> edges_;
  size_t comparable_things_ = 0, shared_things_ = 0;  // In the nodes that the map has.
};

// The building as that file alone gives it, or as it leaves `base`.
Building ReadRooms(const std::filesystem::path& path, const ReadOptions& options,
                   Building base = {});

}  // namespace placegraph
