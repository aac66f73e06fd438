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
  std::string_view sha256;
  // If it is known, loading checks this instead, since SHA-256 is slow on a small CPU.
  uint64_t xxh3 = 0;
  // Of the copy that tests use where the hub refuses the file. It is never downloaded.
  std::string_view stand_in_sha256;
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

inline constexpr ModelFile kOcr = {
    "pp-ocrv6-small",
    "words",
    "PaddlePaddle/PP-OCRv6_small_rec_onnx",
    "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
    "inference.onnx",
    "Apache-2.0",
    21'159'378,
    "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
    0,
    "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884"};

inline constexpr ModelFile kOcrLetters = {
    "pp-ocrv6-letters",
    "its characters",
    kOcr.repository,
    kOcr.revision,
    "inference.yml",
    kOcr.licence,
    150'579,
    "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1",
    0,
    "d678fd33454184cb252c0ebe0ab3a50179606686f6d8d76c451c424b043274dd"};

inline constexpr std::array kCatalogue = {kDinov2, kDetr, kOcr, kOcrLetters};

}  // namespace placegraph::hub
