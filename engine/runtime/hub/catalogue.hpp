#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace placegraph::hub {

// A file in a publisher's repository, pinned.
struct ModelFile {
  std::string_view name;
  std::string_view purpose;
  std::string_view repository;
  std::string_view revision;
  std::string_view file;
  std::string_view licence;
  uint64_t bytes;
  std::string_view sha256;  // Checked once, on download.
  uint64_t xxh3;            // Checked on every load, for which SHA-256 is too slow on a small CPU.
};

inline constexpr ModelFile kDinov2 = {
    "dinov2-small",
    "the look of a room",
    "facebook/dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "model.safetensors",
    "Apache-2.0",
    88'249'960,
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    0x4a6b7c7cdf7e45fa};

inline constexpr ModelFile kDetr = {
    "detr-resnet-50",
    "objects",
    "facebook/detr-resnet-50",
    "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
    "model.safetensors",
    "Apache-2.0",
    166'587'896,
    "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81",
    0xc3e15754cf4f45ea};

inline constexpr std::array kCatalogue = {kDinov2, kDetr};

}  // namespace placegraph::hub
