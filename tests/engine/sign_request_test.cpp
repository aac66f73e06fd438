// Which signs a request means.
#include <fmt/format.h>
#include <rapidcheck.h>

#include <array>

#include "placegraph/speech.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

TEST_CASE("a request is matched as people mean it") {
  const auto sign = [](const char* line) {
    const Writing writing = ParseWriting(line);
    return Sign{.label = writing.label.empty() ? "words" : writing.label,
                .text = writing.identifier,
                .words = writing.words};
  };
  // What is written, a request for it, and a request for something else.
  const std::vector<std::array<const char*, 3>> rows = {
      {"B-204", "b204", "204"},
      {"B204", "B 204", "C 204"},
      {"C 12", "c-12", "c-13"},
      {"Rooms 3.05–3.40", "room 3.17", "room 2.17"},
      {"Rooms 2-101 to 2-129", "2-115", "2-130"},
      {"Gates B10-B20", "gate b12", "gate 12"},
      {"Terminal 2 Gates 10-20", "terminal 2 gate 12", "gate 2"},
      {"Level 3 Rooms 1, 2", "room 2", "level 2"},
      {"Platforms 7/8", "platform 8", "platform 78"},
      {"Gleis 1, 2", "platform 2", "platform 12"},
      {"Gleise 10-14", "Gleis 12", "gate 12"},
      {"Portões 1 a 9", "gate 4", "portão 10"},
      {"Portões 301 a 315", "portão 310", "portão 316"},
      {"501～520", "507", "521"},
      {"出口 ５", "exit 5", "exit 6"},
      {"مخرج ٢٧", "exit 27", "exit 72"},
      {"2번 출구", "exit 2", "exit 3"},
      {"Б-310", "б310", "310"},
      {"Farmácia", "pharmacy", "radiology"},
      {"Radiology", "x-ray", "pharmacy"},
      {"Raio X", "radiology", "cardiology"},
      {"Аптека", "the chemist", "library"},
      {"Salle d'attente", "waiting room", "reception"}};
  for (const auto& [written, wanted, other] : rows) {
    CAPTURE(std::string(written));
    CHECK(IsSignFor(sign(written), wanted));
    CHECK(!IsSignFor(sign(written), other));
  }
}

TEST_CASE("a number is in a range just if it lies between the ends") {
  CHECK(rc::check([] {
    const int low = *rc::gen::inRange(10, 60), high = low + *rc::gen::inRange(1, 39),
              asked = *rc::gen::inRange(10, 99);
    const std::string prefix = *rc::gen::element<std::string>("", "B", "2.", "4-", "1");
    const std::string link = *rc::gen::element<std::string>("-", "–", " - ", " to ", "~", " bis ");
    const Sign rooms = {.label = "words",
                        .words = fmt::format("Rooms {0}{1}{2}{0}{3}", prefix, low, link, high)};
    RC_ASSERT(IsSignFor(rooms, fmt::format("room {}{}", prefix, asked)) ==
              (low <= asked && asked <= high));
  }));
}

}  // namespace
}  // namespace placegraph
