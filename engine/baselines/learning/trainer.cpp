#include "engine/baselines/learning/trainer.hpp"

#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph::signs {

void WriteLabels(std::span<const std::string> labels, ByteWriter& out) {
  out.Number(labels.size());
  for (const std::string& label : labels) out.Text(label);
}

std::vector<std::string> ReadLabels(ByteReader& in) {
  std::vector<std::string> labels(in.Length(kMaxSignClasses));
  ByteReader::Expect(labels.size() >= 2);
  for (std::string& label : labels) {
    label = in.Text(kMaxNameBytes);
    ByteReader::Expect(!label.empty() && IsUtf8(label));
  }
  return labels;
}

}  // namespace placegraph::signs
