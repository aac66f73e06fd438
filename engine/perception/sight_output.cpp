// A sight as messages, and as a picture.
#include <algorithm>

#include "engine/image/canvas.hpp"
#include "graph/base/text.hpp"
#include "placegraph/see.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {

std::vector<Message> ToMessages(const Sight& sight, const SpeechOptions& options) {
  // A listener cannot check a name, so only those that are nearly always right are said.
  constexpr double kMinToSay = 0.9;
  constexpr size_t kMaxSaid = 4;
  // The frame has the signs that were given, too.
  std::vector<Message> messages = ToMessages(
      sight.answer, sight.frame.signs.empty() ? sight.signs : sight.frame.signs, options);
  if (!options.find.empty()) return messages;
  std::vector<std::string> names;
  for (const Detection& found : sight.detections.value_or(std::vector<Detection>())) {
    if (found.score >= kMinToSay && names.size() < kMaxSaid &&
        std::ranges::count(names, found.name) == 0) {
      names.push_back(found.name);
    }
  }
  if (names.empty()) return messages;
  if (messages.empty()) messages.push_back({Message::PlaceUnclear()});
  messages.push_back({Message::ObjectsInView{names}});
  return messages;
}

std::string Draw(const ImageView& image, const Sight& sight) {
  constexpr size_t kMaxDrawn = 20;
  Canvas canvas(image);
  std::vector<Detection> found = sight.detections.value_or(std::vector<Detection>());
  found.resize(sight.detections_age > 0 ? 0 : std::min(found.size(), kMaxDrawn));
  for (const auto& [name, score, box] : found)
    canvas.Mark(box, name + ' ' + Percent(score), {255, 220, 120});
  canvas.MarkSigns(sight.signs);
  canvas.AddTitle(ToText(sight.answer));
  return canvas.Jpeg();
}

}  // namespace placegraph
