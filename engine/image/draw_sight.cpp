#include <algorithm>

#include "engine/image/canvas.hpp"
#include "graph/base/text.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

std::string Draw(const ImageView& image, const Sight& sight) {
  constexpr size_t kMaxDrawn = 20;
  Canvas canvas(image);
  std::vector<Detection> found = sight.detections.value_or(std::vector<Detection>());
  found.resize(sight.detections_age > 0 ? 0 : std::min(found.size(), kMaxDrawn));
  for (const auto& [name, score, box] : found)
    canvas.Mark(box, name + ' ' + Percent(score), {255, 220, 120});
  canvas.MarkSigns(sight.signs);
  Answer english = sight.answer;  // The canvas has only Latin letters.
  english.language.clear();
  canvas.AddTitle(ToText(english));
  return canvas.Jpeg();
}

}  // namespace placegraph
