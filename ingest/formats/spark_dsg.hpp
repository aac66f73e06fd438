#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "ingest/core/deferred_errors.hpp"
#include "ingest/json/value.hpp"

namespace placegraph {

// Gathers a Spark-DSG scene graph, and makes an observation of each room: the objects that are
// joined to it, directly or through one of its places.
class SparkDsg {
 public:
  static bool IsSection(std::string_view key);

  void BeginSection(std::string_view key);
  void Add(Json item, size_t line);

  // Whether the sections seen make a scene graph.
  bool IsComplete() const { return has_layers_; }

  // `rest` is the file's other members.
  void Emit(Json rest, ReadContext& context) const;

 private:
  struct Node {
    std::string name;
    std::optional<uint32_t> label;
    size_t line;
    std::optional<std::array<double, 3>> position;
  };

  void AddNode(Json item, size_t line);
  // The room of each object and place that has one, and of each room itself.
  std::map<uint64_t, uint64_t> RoomsOfNodes() const;
  std::map<uint64_t, std::set<uint64_t>> Neighbours(
      const std::map<uint64_t, uint64_t>& room_of) const;

  bool in_nodes_ = false;
  bool has_layers_ = false;
  std::map<uint64_t, Node> rooms_;
  std::map<uint64_t, Node> objects_;
  std::unordered_set<uint64_t> places_;
  std::vector<std::pair<uint64_t, uint64_t>> edges_;
  DeferredErrors errors_;
};

}  // namespace placegraph
