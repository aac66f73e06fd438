#pragma once

#include <string_view>
#include <vector>

namespace placegraph {

// Names, each with its embedding by the image-text model, as data/recipes/look/names.py writes
// them. It points into `bytes`, which must outlive it.
class NameEmbeddings {
 public:
  static constexpr size_t kLength = 768;

  explicit NameEmbeddings(std::string_view bytes);

  const std::vector<std::string_view>& names() const { return names_; }
  std::vector<float> Row(size_t name) const;

 private:
  std::vector<std::string_view> names_;
  std::string_view rows_;
};

}  // namespace placegraph
