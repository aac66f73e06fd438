#pragma once

#include <vector>

#include "engine/api/open.hpp"
#include "placegraph/read.hpp"
#include "query/train/training.hpp"

namespace placegraph {

inline const Engine& Builtin() {
  static const Engine kEngine;
  return kEngine;
}

// Small enough to work the paper's equations by hand:
//   B' = kitchen: stove 1, sink 1/2, chair 2;  bathroom: sink 2, towel 3;  office: chair 1, desk 1
//   C  = sink: kitchen 1/5, bathroom 4/5;  chair: kitchen 2/3, office 1/3;  the rest 1
inline std::vector<Observation> WorkedRooms() {
  return {{"k1", "kitchen", {{"stove"}, {"sink"}, {"chair", 4}}},
          {"k2", "kitchen", {{"stove"}}},
          {"b1", "bathroom", {{"sink", 2}, {"towel", 3}}},
          {"o1", "office", {{"chair"}, {"desk"}}}};
}

// The graph of data/samples/rooms.jsonl: six rooms, twelve examples each.
inline const Pack& SamplePack() {
  static const Pack kPack = [] {
    std::vector<Observation> observations;
    ReadObservations({PLACEGRAPH_ROOT "/data/samples/rooms.jsonl"}, {},
                     [&](Record& record) { observations.push_back(record.observation); });
    return Train(observations, {});
  }();
  return kPack;
}

}  // namespace placegraph
