#include "placegraph/speech_queue.hpp"

#include <algorithm>
#include <utility>

#include "engine/speech/locale.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

// A frame shows what was read up to this long ago.
constexpr double kReadingAge = 0.25;
// In seconds: how long a way waits for its sign to come back, and a turn for the voice.
constexpr double kWayWait = 10, kInstructionWait = 5, kHazardWait = 8;
// The same words are not said again within this time, and a repeat may be asked for.
constexpr double kSaidLately = 20, kHazardSaidLately = 5;
constexpr size_t kMaxWaiting = 64, kMaxSeen = 256;

bool HasWay(std::span<const Message> messages) {
  return std::ranges::any_of(messages, [](const Message& message) {
    return std::holds_alternative<Message::Way>(message.content);
  });
}

// "I am not sure" and "Looking for signs" take back no instruction.
bool IsOnlyRemark(std::span<const Message> messages) {
  using enum Message::Progress::Kind;
  return std::ranges::all_of(messages, [](const Message& message) {
    const auto* progress = std::get_if<Message::Progress>(&message.content);
    return progress && (progress->kind == kUnsure || progress->kind == kLooking);
  });
}

}  // namespace

SpeechQueue::SpeechQueue(std::string language) : language_(std::move(language)) {
  Locale::Of(language_);
}

void SpeechQueue::See(const SignMeaning& sign, double now) {
  if (sign.direction.empty()) return;
  std::erase_if(seen_, [&](const Sighting& each) {
    return now - each.at > kWayWait ||
           (each.sign.subject == sign.subject && each.sign.direction == sign.direction);
  });
  if (seen_.size() < kMaxSeen) seen_.push_back({sign, now});
}

void SpeechQueue::Add(std::span<const Message> news, std::span<const SignMeaning> in_view,
                      double now, bool is_guidance) {
  using enum Message::Urgency;
  for (const SignMeaning& sign : in_view) See(sign, now);
  Entry hazards = {{}, kHazard, now + kHazardWait};
  Entry guidance = {{}, kDirection, now + kInstructionWait, /*is_guidance=*/true};
  for (const Message& message : news) {
    if (const auto* way = std::get_if<Message::Way>(&message.content)) {
      for (const SignMeaning& sign : way->signs) See(sign, now);
    }
    if (message.urgency == kHazard) {
      hazards.messages.push_back(message);
    } else if (is_guidance && message.urgency == kDirection) {
      guidance.messages.push_back(message);
    } else {
      waiting_.push_back(
          {{message}, message.urgency, now + (HasWay({&message, 1}) ? kWayWait : message.expiry)});
    }
  }
  if (!hazards.messages.empty()) waiting_.insert(waiting_.begin(), std::move(hazards));
  if (!guidance.messages.empty()) {
    if (HasWay(guidance.messages)) guidance.until = now + kWayWait;
    // An arrival or a wrong turn stays true.
    if (std::holds_alternative<Message::Progress>(guidance.messages.back().content))
      guidance.until = now + (IsOnlyRemark(guidance.messages) ? kInstructionWait : kSaidLately);
    guidance.is_guidance = !IsOnlyRemark(guidance.messages);
    if (guidance.is_guidance) {
      std::erase_if(waiting_, [](const Entry& entry) {
        return entry.is_guidance || IsOnlyRemark(entry.messages);
      });
      if (last_ && last_->is_guidance) last_.reset();
    } else {
      guidance.urgency = kInformation;
    }
    waiting_.push_back(std::move(guidance));
  }
  std::ranges::stable_sort(waiting_, {}, &Entry::urgency);
  if (waiting_.size() > kMaxWaiting) waiting_.resize(kMaxWaiting);
}

std::vector<Message> SpeechQueue::StillTrue(const Entry& entry, double now) const {
  std::vector<Message> messages = entry.messages;
  for (Message& message : messages) {
    auto* way = std::get_if<Message::Way>(&message.content);
    if (way == nullptr) continue;
    std::erase_if(way->signs, [&](const SignMeaning& sign) {
      return std::ranges::none_of(seen_, [&](const Sighting& each) {
        return each.sign.subject == sign.subject && each.sign.direction == sign.direction &&
               each.sign.status == sign.status &&
               now - each.at + kReadingAge <= std::min(message.expiry, 2.0);
      });
    });
    if (way->signs.empty() && !entry.was_way_heard) return {};
  }
  std::erase_if(messages, [](const Message& message) {
    const auto* way = std::get_if<Message::Way>(&message.content);
    return way && way->signs.empty();
  });
  return messages;
}

bool SpeechQueue::Interrupts(const Entry& entry) const {
  if (!speaking_ || entry.urgency < speaking_->urgency) return true;
  return entry.urgency == speaking_->urgency && !entry.was_cut &&
         (entry.urgency == Message::Urgency::kHazard ||
          (entry.is_guidance && speaking_->is_guidance));
}

bool SpeechQueue::WasJustSaid(const Entry& entry, const std::string& text, double now) const {
  const double lately =
      entry.urgency == Message::Urgency::kHazard ? kHazardSaidLately : kSaidLately;
  // Each junction may have the same sign, and each time the lens is covered it matters.
  const bool may_recur =
      entry.is_guidance || std::holds_alternative<Message::Aim>(entry.messages[0].content);
  return !may_recur && !entry.is_asked_for && !entry.was_cut &&
         std::ranges::any_of(
             said_, [&](const auto& each) { return each.text == text && now - each.at < lately; });
}

// The listener acts on the latest way to a place, so the one before it is news again.
void SpeechQueue::Remember(const std::string& text, std::span<const Message> messages, double now) {
  Said said = {text, {}, now};
  for (const Message& message : messages) {
    if (const auto* way = std::get_if<Message::Way>(&message.content)) {
      for (const SignMeaning& sign : way->signs) said.subjects.push_back(sign.subject);
    }
  }
  std::erase_if(said_, [&](const Said& each) {
    return std::ranges::find_first_of(each.subjects, said.subjects) != each.subjects.end();
  });
  said_.push_back(std::move(said));
}

// It waits to be said again, unless it has been replaced.
void SpeechQueue::CutShort(double now) {
  constexpr double kUsualSecondsPerColumn = 0.1;
  std::optional<Entry> cut = std::exchange(speaking_, std::nullopt);
  if (!cut || (cut->is_guidance && std::ranges::any_of(waiting_, &Entry::is_guidance))) return;
  cut->was_cut = true;
  if (cut->is_guidance) {
    const size_t columns = DisplayWidth(ToSpeech({cut->messages.data(), 1}, language_));
    cut->was_way_heard = cut->was_way_heard ||
                         (HasWay({cut->messages.data(), 1}) &&
                          now - started_ >= kUsualSecondsPerColumn * static_cast<double>(columns));
    cut->until = now + kWayWait;
  }
  waiting_.insert(std::ranges::upper_bound(waiting_, cut->urgency, {}, &Entry::urgency), *cut);
}

void SpeechQueue::SetLanguage(const std::string& language, double now) {
  const std::string& code = Locale::Of(language).code();
  if (code == Locale::Of(language_).code()) return;
  if (now <= overdue_) CutShort(now);
  language_ = code;
}

std::optional<Utterance> SpeechQueue::Next(double now) {
  constexpr double kSlowestSecondsPerColumn = 0.15;
  if (now > overdue_) speaking_.reset();
  std::erase_if(waiting_, [&](const Entry& entry) { return now > entry.until; });
  std::erase_if(said_, [&](const auto& each) { return now - each.at > kSaidLately; });
  for (size_t i = 0; i < waiting_.size(); ++i) {
    const std::vector<Message> messages =
        Interrupts(waiting_[i]) ? StillTrue(waiting_[i], now) : std::vector<Message>();
    if (messages.empty()) continue;
    Entry entry = std::move(waiting_[i]);
    waiting_.erase(waiting_.begin() + static_cast<ptrdiff_t>(i));
    std::string text = ToSpeech(messages, language_);
    if (WasJustSaid(entry, text, now)) return Next(now);
    if (speaking_ && speaking_->urgency != Message::Urgency::kInformation &&
        !(speaking_->is_guidance && entry.is_guidance))
      CutShort(now);
    Remember(text, messages, now);
    overdue_ = now + 1 + kSlowestSecondsPerColumn * static_cast<double>(DisplayWidth(text));
    if (!std::holds_alternative<Message::Nothing>(messages[0].content))
      last_ = entry, started_ = now;
    speaking_ = std::move(entry);
    return Utterance{++id_, std::move(text), speaking_->urgency};
  }
  return std::nullopt;
}

void SpeechQueue::Finished(uint64_t id) {
  if (id != id_ || !speaking_) return;
  if (last_ && last_->is_guidance && speaking_->is_guidance) last_->was_way_heard = true;
  speaking_.reset();
}

void SpeechQueue::Ask(Entry entry) {
  entry.is_asked_for = true;
  entry.was_cut = false;
  waiting_.push_back(std::move(entry));
  std::ranges::stable_sort(waiting_, {}, &Entry::urgency);
  if (waiting_.size() > kMaxWaiting) waiting_.resize(kMaxWaiting);
}

void SpeechQueue::Repeat(double now) {
  // A guide's instructions hold until it gives others.
  Entry again = last_ && (last_->is_guidance || now - started_ <= kSaidLately) &&
                        !StillTrue(*last_, now).empty()
                    ? *last_
                    : Entry{{{Message::Nothing{/*is_repeat=*/true}}}};
  again.until = now + kInstructionWait;
  std::erase_if(waiting_, [](const Entry& entry) { return entry.is_asked_for; });
  Ask(std::move(again));
}

void SpeechQueue::More(std::span<const Message> all, double now) {
  std::erase_if(waiting_, [](const Entry& entry) { return entry.is_asked_for; });
  if (all.empty()) Ask({{{Message::Nothing()}}, Message::Urgency::kInformation, now + kWayWait});
  // None of it is news, so none of it holds up what is.
  for (const Message& message : all)
    Ask({{message}, Message::Urgency::kInformation, now + kSaidLately});
}

void SpeechQueue::Clear() {
  std::erase_if(waiting_,
                [](const Entry& entry) { return entry.urgency != Message::Urgency::kHazard; });
  last_.reset();
  if (speaking_ && speaking_->urgency != Message::Urgency::kHazard) speaking_.reset();
}

}  // namespace placegraph
