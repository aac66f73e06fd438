#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace placegraph {

// XXH3, which is the same on every machine, so its values may be stored.
uint64_t Hash64(std::string_view bytes);
uint64_t Hash64OfFile(const std::filesystem::path& path);
std::string Hash128(std::string_view bytes);

struct NameHash {
  using is_transparent = void;
  size_t operator()(std::string_view name) const { return Hash64(name); }
};

// A map that is searched with a string_view, without a copy.
template <typename Value>
using NameMap = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

template <typename Value>
const Value* Find(const NameMap<Value>& map, std::string_view name) {
  const auto found = map.find(name);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace placegraph
