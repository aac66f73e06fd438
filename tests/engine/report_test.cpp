#include "engine/cli/report/report.hpp"

#include "graph/base/text.hpp"
#include "query/evaluate/evaluator.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

bool Has(const std::string& page, std::string_view text) {
  return page.find(text) != std::string::npos;
}

// Each label is once right and once taken for the next. The last is also once unanswered.
std::string PageOf(int labels) {
  Evaluator evaluator;
  const auto name = [&](int i) { return "room " + std::to_string(10'000 + i % labels); };
  for (int i = 0; i < labels; ++i) {
    evaluator.Add({name(i), name(i), 0.9});
    evaluator.Add({name(i), name(i + 1), 0.4});
  }
  evaluator.Add({name(labels - 1)});
  return HtmlReport(evaluator.Result(), {.noun = "class", .nouns = "classes"});
}

}  // namespace

TEST_CASE("the report's matrix has a cell for each kind of answer") {
  const std::string page = PageOf(48);
  CHECK(Has(page, "97 records of 48 classes"));
  CHECK(Has(page, "room 10000 → room 10001: 1 of 2"));
  CHECK(Has(page, "room 10047 → (no answer): 1 of 3"));
  CHECK_FALSE(Has(page, "(other classes)"));
  CHECK_FALSE(Has(page, "scene"));
}

TEST_CASE("the report of very many labels is bounded, and says what it leaves out") {
  const std::string page = PageOf(5000);
  CHECK(page.size() < 600'000);
  CHECK(Has(page, "the 50 of 5000 classes"));
  CHECK(Has(page, "the 1000 of 5000 classes"));
  CHECK(Has(page, "room 14999 → room 10000: 1 of 3"));
  CHECK(Has(page, "room 10048 → (other classes): 1 of 2"));
}

TEST_CASE("names in the report stay text") {
  Evaluator evaluator;
  evaluator.Add({"<i>\"a\" & {b}\xff", "<i>c", 0.5});
  const std::string page = HtmlReport(evaluator.Result(), {"<i>title", "<i>noun", "<i>nouns"});
  CHECK(IsUtf8(page));
  CHECK_FALSE(Has(page, "<i>"));
  CHECK(Has(page, "&#60;i&#62;&#34;a&#34; &#38; {b}\\xff"));
}

}  // namespace placegraph
