#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/names/thesaurus.hpp"
#include "graph/scenes/graph_builder.hpp"
#include "placegraph/observation.hpp"

namespace placegraph {

// One entry for each name, trimmed and in order, without those whose count is 0. An entry keeps its
// best score. Throws kBadInput if a total is past the limit.
std::vector<Object> Totals(const std::vector<Object>& objects);

// Running totals of observations. Object names stay as they were written, so that a later thesaurus
// can group them anew.
class Counts {
 public:
  struct Tally {
    uint64_t instances = 0;
    uint64_t images = 0;  // An image with two names for one thing counts for the first.
  };
  struct Scene {
    std::string name;  // As first written.
    uint64_t images = 0;
    std::unordered_map<uint32_t, Tally> objects;  // By NameId.
  };

  explicit Counts(std::string_view user_rules = {}) : thesaurus_(user_rules) {}

  // The observation's objects must be Totals(). Add() throws kBadInput past the limits on names.
  void Add(const Observation& observation);
  void Remove(const Observation& observation);

  // A number that stands for an added object name for as long as any observation has it.
  uint32_t NameId(std::string_view name) const { return ids_.find(name)->second; }
  const std::string& Name(uint64_t id) const;

  // By SceneKey.
  const std::map<std::string, Scene>& scenes() const { return scenes_; }

  // Scenes with fewer than `min_images` are left out.
  void AddTo(GraphBuilder& builder, uint64_t min_images = 1) const;

  // Sets the tallies to 0, for the same observations to be added again. The NameIds stay.
  void Clear();
  void DropEmptyScenes();

  std::string Encode() const;
  static Counts Decode(std::string_view bytes, std::string_view user_rules = {});

 private:
  uint32_t Intern(const std::string& name);
  // Calls visit(NameId, instances, images) with what the observation adds to each tally.
  template <typename Visit>
  void ForEachTally(const Observation& observation, Visit visit);

  Thesaurus thesaurus_;
  NameMap<uint32_t> meaning_ids_;
  std::vector<uint32_t> meanings_;  // By NameId.
  std::vector<bool> counted_;       // By meaning; all false between calls.
  std::vector<std::string> names_;
  NameMap<uint32_t> ids_;
  std::map<std::string, Scene> scenes_;
};

}  // namespace placegraph
