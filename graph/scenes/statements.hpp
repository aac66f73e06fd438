#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

inline constexpr size_t kMaxStatements = 1'000'000;

// A table's claim of how often an object is found in a scene.
struct Statement {
  std::string scene;
  std::string object;
  uint32_t percent = 0;  // Up to 100. 0 retracts an earlier statement.

  bool operator==(const Statement&) const = default;
};
using Statements = std::vector<Statement>;

// `newer`, and what `older` says of other scenes.
Statements Overriding(Statements older, const Statements& newer);

// All of `ours`, and what `theirs` says of other objects.
Statements Joined(Statements ours, const Statements& theirs);

std::string EncodeStatements(const Statements& statements);
Statements DecodeStatements(std::string_view bytes);

}  // namespace placegraph
