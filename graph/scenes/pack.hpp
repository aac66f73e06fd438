#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/layout.hpp"
#include "graph/scenes/graph.hpp"
#include "placegraph/observation.hpp"

namespace placegraph {

inline constexpr uint32_t kPackVersion = 4;
inline constexpr std::string_view kPackMagic = "placegraph pack\n";

// What the photographs of a scene have in common, to one model.
struct TaughtLook {
  std::string scene;
  uint64_t images = 0;
  View mean;

  bool operator==(const TaughtLook&) const = default;
};

// All that a query needs, and no records or paths.
struct Pack {
  std::string credit;   // Whose data it was computed from, and under what terms.
  std::string aliases;  // The user's own rules for the thesaurus.
  std::string priors;   // For scenes and signs; query/model/priors.hpp reads them.
  Graph graph;
  std::vector<std::string> sensors;  // Those that the model was fitted for, in its order.
  std::string model;                 // The fitted model; query/ reads and writes it.
  std::vector<uint32_t> fitted_on;   // The sorted RecordHash of each training record.
  std::string fitted_numbers;        // query/model/fitted.hpp reads them.
  std::vector<TaughtLook> taught;    // In order of scene.

  bool operator==(const Pack&) const = default;
};

// A short hash of a record's id and scene. Nothing for a plain number, which is not unique.
std::optional<uint32_t> RecordHash(const Observation& observation);

std::string EncodePack(const Pack& pack);

// Throws kDamaged, naming `origin`, for what is not a whole pack of a version that we can read.
Pack DecodePack(std::string_view bytes, std::string_view origin);

// The format version of a pack that DecodePack has accepted.
uint32_t PackVersion(std::string_view bytes);

// The bytes of a pack file, or of the pack in a graph's folder. Creates nothing.
std::string ReadPackFile(const std::filesystem::path& graph_or_pack);

}  // namespace placegraph
