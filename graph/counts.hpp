#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/graph.hpp"
#include "graph/hash.hpp"
#include "graph/lexicon.hpp"
#include "placegraph/observation.hpp"

namespace placegraph {

// One entry for each name, trimmed and in order, without those whose count is 0. An entry keeps its
// best score. Throws kBadInput if a total is past the limit.
std::vector<Object> Totals(const std::vector<Object>& objects);

// Running totals of observations. Object names stay as they were written, so that a later lexicon
// can group them anew.
class Counts {
 public:
  struct Tally {
    uint64_t instances = 0;
    uint64_t images = 0;
  };
  struct Scene {
    std::string name;  // As first written.
    uint64_t images = 0;
    std::unordered_map<uint32_t, Tally> objects;  // By NameId.
  };

  // The observation's objects must be Totals(). Add() throws kBadInput past the limits on names.
  void Add(const Observation& observation);
  void Remove(const Observation& observation);

  // A number that stands for an added object name for as long as any observation has it.
  uint32_t NameId(std::string_view name) const { return ids_.find(name)->second; }
  const std::string& Name(uint64_t id) const;

  // By SceneKey.
  const std::map<std::string, Scene>& scenes() const { return scenes_; }

  // The counts of `base` and of these, with one object for all the names of one meaning. Scenes
  // with fewer than `min_images` are left out, and so are signs with arrows.
  Graph ToGraph(const Lexicon& lexicon, const Graph& base = {}, uint64_t min_images = 1) const;

  std::string Encode() const;
  static Counts Decode(std::string_view bytes);

 private:
  std::vector<std::string> names_;
  NameMap<uint32_t> ids_;
  std::map<std::string, Scene> scenes_;
};

}  // namespace placegraph
