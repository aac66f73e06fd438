#include "placegraph/read.hpp"

#include "ingest/core/input.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

std::vector<Observation> Read(std::string_view text) {
  const TempFolder folder;
  std::vector<Observation> observations;
  ReadObservations({folder.Write("in.jsonl", text)}, {},
                   [&](Record& record) { observations.push_back(record.observation); });
  return observations;
}

}  // namespace

TEST_CASE("JSON Lines: counts, names and detections") {
  const auto read = Read(
      "\ufeff{\"id\": 7, \"scene\": \"den\", \"t\": 1.5, \"objects\": {\"sofa\": 2.0}}\r\n\n  \n"
      R"({"id": null, "objects": ["bed", {"name": "tv", "score": 0.5}, {"name": "cat", "score": 0.1}]})");
  CHECK(read == std::vector<Observation>{{"7", "den", {{"sofa", 2}}, 1.5},
                                         {"", "", {{"bed"}, {"tv", 1, 0.5F}}}});
}

TEST_CASE("JSON Lines: a bad line gives file, line and cause") {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"objects": {"a": -1}})", "the count of \"a\""},
      {R"({"objects": {"a": 1.5}})", "the count of \"a\""},
      {R"({"objects": {"a": 1e12}})", "the count of \"a\""},
      {R"({"objects": {"a": NaN}})", "the count of \"a\""},
      {R"({"objects": [{"name": "a", "score": 80}]})", "the score of \"a\""},
      {R"({"objects": ["a")", "not valid JSON"},
      {R"({"scene": "a"})", "the line has no \"objects\""}};
  for (const auto& bad : cases) {
    CheckFails(Error::Kind::kBadInput, std::string("in.jsonl:3: ") + bad.second,
               [&] { Read(std::string("{\"objects\": []}\n\n") + bad.first + "\n"); });
  }
}

TEST_CASE("JSON Lines: lines longer than a block are read, up to the limit") {
  const auto padded = [](size_t size) {
    return "{\"objects\": [\"a\"]" + std::string(size, ' ') + "}\n";
  };
  CHECK(Read(padded(200'000) + padded(1)).size() == 2);
  CheckFails(Error::Kind::kBadInput, "past the limit",
             [&] { Read(padded(1) + padded(kMaxLineBytes + 100'000)); });
}

}  // namespace placegraph
