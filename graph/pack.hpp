#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "graph/graph.hpp"
#include "graph/layout.hpp"

namespace placegraph {

inline constexpr uint32_t kPackVersion = 1;
inline constexpr std::string_view kPackMagic = "placegraph pack\n";

// All that a query needs, and no records or paths.
struct Pack {
  std::string credit;   // Whose data it was computed from, and under what terms.
  std::string aliases;  // The user's own rules for the lexicon.
  std::string priors;   // Where one usually is, and where signs hang; query/priors.hpp reads them.
  Graph graph;
  std::string model;  // The fitted model; query/ reads and writes it.

  bool operator==(const Pack&) const = default;
};

std::string EncodePack(const Pack& pack);

// Throws kDamaged, naming `origin`, for what is not a whole pack of a version that we can read.
Pack DecodePack(std::string_view bytes, std::string_view origin);

// The bytes of a pack file, or of the pack in a graph's folder. Creates nothing.
std::string ReadPackFile(const std::filesystem::path& graph_or_pack);

}  // namespace placegraph
