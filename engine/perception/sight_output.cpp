// A sight as messages.
#include <algorithm>

#include "graph/scenes/drops.hpp"
#include "placegraph/see.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {

namespace {

constexpr double kAimExpiry = 6;

void AddSought(const Sought& sought, std::vector<Message>& messages) {
  auto* none =
      messages.empty() ? nullptr : std::get_if<Message::NoSignFor>(&messages.back().content);
  if (none != nullptr) *none = {sought.name, none->has_unread, /*was_thing_sought=*/true};
  if (sought.bearing.empty()) return;
  if (none != nullptr) messages.pop_back();
  messages.push_back({Message::ThingInView{sought.name, sought.bearing, sought.is_described}});
}

}  // namespace

std::vector<Message> EventsToMessages(const Sight& sight, const SpeechOptions& options) {
  std::vector<Message> messages = EventsToMessages(sight.answer, options);
  if (sight.sought && sight.sought->is_news) AddSought(*sight.sought, messages);
  if (!sight.aim_news.empty()) {
    const bool is_blind = sight.aim_news == "covered" || sight.aim_news == "dark";
    messages.push_back({Message::Aim{sight.aim_news},
                        is_blind ? Message::Urgency::kClosure : Message::Urgency::kInformation,
                        kAimExpiry});
  }
  return messages;
}

void Enqueue(const Sight& sight, const SpeechOptions& options, double now, SpeechQueue& queue) {
  queue.Add(EventsToMessages(sight, options), Interpret(sight.frame.signs), now,
            sight.answer.guidance.has_value());
}

std::vector<Message> ToMessages(const Sight& sight, const SpeechOptions& options) {
  // A listener cannot check a name, so only those that are nearly always right are said.
  constexpr double kMinToSay = 0.9;
  constexpr size_t kMaxSaid = 4;
  // The frame has the signs that were given, too.
  std::vector<Message> messages = ToMessages(
      sight.answer, sight.frame.signs.empty() ? sight.signs : sight.frame.signs, options);
  if (const std::optional<std::string> drop = DropInView(sight.frame.looks))
    messages.insert(messages.begin(), {Message::Drop{*drop}, Message::Urgency::kHazard});
  if (!options.find.empty()) {
    if (sight.sought) AddSought(*sight.sought, messages);
    return messages;
  }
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

}  // namespace placegraph
