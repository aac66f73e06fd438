#include "placegraph/speech_queue.hpp"

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Urgency = Message::Urgency;

const SignMeaning& ExitLeft() {
  static const SignMeaning kSign = Interpret(Sign{.label = "exit", .direction = "left"});
  return kSign;
}
Message ExitWay() { return {Message::Way{{ExitLeft()}}, Urgency::kDirection, 2}; }
Message DropOf(const char* scene) { return {Message::Drop{scene}, Urgency::kHazard}; }

struct Listener {
  std::string Hear(double now, const std::vector<Message>& news = {}, bool sees_exit = false,
                   bool is_guidance = false) {
    queue.Add(news, {&ExitLeft(), sees_exit ? 1U : 0U}, now, is_guidance);
    const std::optional<Utterance> next = queue.Next(now);
    if (next) id = next->id;
    return next ? next->text : "";
  }
  std::string After(double now, bool sees_exit = false) {
    queue.Finished(id);
    return Hear(now, {}, sees_exit);
  }

  SpeechQueue queue;
  uint64_t id = 0;
};

TEST_CASE("a hazard interrupts, and a way that was cut off is said again only while it is seen") {
  for (const bool sees_exit : {false, true}) {
    Listener listener;
    CHECK(listener.Hear(0, {ExitWay()}) == "Exit: go left.");
    CHECK(listener.Hear(0.5, {DropOf("staircase")}) == "Caution: stairs in view.");
    CHECK(listener.Hear(1, {}, sees_exit).empty());
    CHECK(listener.After(2.5, sees_exit) == (sees_exit ? "Exit: go left." : ""));
  }
}

TEST_CASE("a new hazard interrupts an old one, which is then said whole") {
  Listener listener;
  listener.Hear(0, {DropOf("staircase")});
  CHECK(listener.Hear(0.3, {DropOf("escalator/indoor")}) == "Caution: an escalator in view.");
  CHECK(listener.Hear(0.6).empty());
  CHECK(listener.After(2) == "Caution: stairs in view.");
  CHECK(listener.After(4).empty());
}

TEST_CASE("nothing is said twice unasked, and a way that has been passed is not repeated") {
  Listener listener;
  listener.Hear(0, {ExitWay()});
  listener.After(2);
  CHECK(listener.Hear(3, {ExitWay()}).empty());
  listener.queue.Repeat(3);
  CHECK(listener.Hear(3) == "Exit: go left.");
  listener.queue.Repeat(8);
  CHECK(listener.After(8) == "I have nothing to repeat that still holds.");
}

TEST_CASE("a guide's new instructions replace its old ones, and a doubt does not") {
  const auto turn = [](const char* way) {
    return Message{Message::Turn{way}, Urgency::kDirection};
  };
  const Message doubt = {Message::Progress(), Urgency::kDirection};
  Listener listener;
  CHECK(listener.Hear(0, {turn("left"), turn("left")}, false, true) == "Turn left. Turn left.");
  CHECK(listener.Hear(0.2, {doubt}, false, true).empty());
  CHECK(listener.Hear(0.5, {DropOf("staircase"), turn("right")}, false, true) ==
        "Caution: stairs in view.");
  CHECK(listener.After(2) == "Turn right.");
  CHECK(listener.After(2.5).empty());  // The doubt is older than that.
  listener.Hear(2.6, {turn("left")}, false, true);
  CHECK(listener.Hear(2.8, {doubt}, false, true).empty());
  CHECK(listener.After(3).starts_with("I am not sure"));
  CHECK(listener.After(6).empty());
}

TEST_CASE("a way that contradicts the last one is never taken for a repeat") {
  const Message right = {Message::Way{{Interpret(Sign{.label = "exit", .direction = "right"})}},
                         Urgency::kDirection, 2};
  Listener listener;
  for (int turn = 0; turn < 4; ++turn) {
    listener.After(3 * turn);
    CHECK(listener.Hear(3 * turn, {turn % 2 == 0 ? ExitWay() : right}) ==
          (turn % 2 == 0 ? "Exit: go left." : "Exit: go right."));
  }
}

TEST_CASE("a guide's steps outlive their sign, but only if its way was heard") {
  for (const double cut_at : {0.2, 2.0}) {
    Listener listener;
    listener.Hear(0, {ExitWay(), {Message::Turn{"right"}, Urgency::kDirection}}, true, true);
    listener.Hear(cut_at, {DropOf("staircase")});
    CHECK(listener.After(5) == (cut_at > 1 ? "Turn right." : ""));
    listener.After(6);
    listener.queue.Repeat(40);
    CHECK((listener.Hear(40) == "Turn right.") == (cut_at > 1));
  }
}

TEST_CASE("a change of language loses no hazard") {
  Listener listener;
  listener.Hear(0, {DropOf("staircase")});
  listener.queue.SetLanguage("de", 0.5);
  CHECK(listener.Hear(0.5).find("Treppe") != std::string::npos);
}

TEST_CASE("a voice that never reports its end does not silence the rest") {
  Listener listener;
  listener.Hear(0, {DropOf("staircase")});
  CHECK(listener.Hear(1, {{Message::Entered{"kitchen"}}}).empty());
  CHECK(listener.Hear(9) == "Entered kitchen.");
}

}  // namespace
}  // namespace placegraph
