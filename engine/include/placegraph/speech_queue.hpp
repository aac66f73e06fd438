#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "placegraph/message.hpp"

namespace placegraph {

struct Utterance {
  uint64_t id = 0;
  std::string text;
  Message::Urgency urgency = Message::Urgency::kInformation;
};

// Decides what a voice says when, since speech is slower than sight. The more urgent interrupts the
// less, a hazard interrupts anything, and a way is said only while its sign is in view. All times
// are seconds on one clock. For one thread at a time.
class SpeechQueue {
 public:
  explicit SpeechQueue(std::string language = "en");

  // Takes a frame's news, as EventsToMessages gives it, and all the signs that it shows. A guide's
  // messages are said together, and take the place of its earlier ones.
  void Add(std::span<const Message> news, std::span<const SignMeaning> in_view, double now,
           bool is_guidance = false);

  // What to start saying now. Stop anything that is still being said.
  std::optional<Utterance> Next(double now);

  // Report the end of each utterance. Without that, a slow voice's time is allowed for it.
  void Finished(uint64_t id);

  // Says the last utterance again, if it still holds.
  void Repeat(double now);
  // Says all of these, even what has been said, such as ToMessages gives for the latest frame.
  void More(std::span<const Message> all, double now);

  // Drops all that waits, as when the goal changes.
  void Clear();

  // What is being said starts again in that language.
  void SetLanguage(const std::string& language, double now);
  const std::string& language() const { return language_; }

 private:
  struct Entry {
    std::vector<Message> messages;
    Message::Urgency urgency = Message::Urgency::kInformation;
    double until = 0;  // It is not started later.
    bool is_guidance = false, is_asked_for = false, was_cut = false;
    bool was_way_heard = false;  // The steps that follow it then hold without its sign.
  };
  struct Said {
    std::string text;
    std::vector<std::string> subjects;  // Of the ways in it.
    double at = 0;
  };
  struct Sighting {
    SignMeaning sign;
    double at = 0;
  };

  void See(const SignMeaning& sign, double now);
  // Without the signs that have been passed. Empty if a way that is yet to be heard has none left.
  std::vector<Message> StillTrue(const Entry& entry, double now) const;
  bool Interrupts(const Entry& entry) const;
  bool WasJustSaid(const Entry& entry, const std::string& text, double now) const;
  void Ask(Entry entry);
  void Remember(const std::string& text, std::span<const Message> messages, double now);
  void CutShort(double now);

  std::string language_;
  std::vector<Entry> waiting_;
  std::vector<Sighting> seen_;
  std::vector<Said> said_;
  std::optional<Entry> speaking_, last_;
  uint64_t id_ = 0;
  double started_ = 0, overdue_ = 0;
};

}  // namespace placegraph
