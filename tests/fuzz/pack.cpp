// Any pack whose checksum is right gives a placegraph::Error, or answers that are probabilities.
#include "graph/scenes/pack.hpp"

#include "placegraph/error.hpp"
#include "query/answer/classifier.hpp"
#include "tests/fuzz/input.hpp"

namespace placegraph {
namespace {

constexpr size_t kBodyStart = 28;  // After the magic, the version and the checksum.

void Ask(Pack pack, size_t choice) {
  std::vector<Object> objects = {{"bed"}, {"sign:exit"}, {"sign:men_toilet@left"}};
  for (const ObjectNode& object : pack.graph.objects) {
    if (objects.size() < 8) objects.push_back({object.name, 2});
  }
  ClassifierOptions options = {.method = choice % 4 == 0 ? Method::kPaper : Method::kLearned};
  if (choice % 5 == 1) options.sensor = "coco";
  if (choice % 5 == 2) options.labels = {"bed", "sink"};
  const Answer answer =
      Classifier(std::move(pack), options).Query(Evidence(objects), {.explain = true});
  fuzz::Require(answer.confidence >= 0 && answer.confidence <= 1.001);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes =
      fuzz::Checksummed({reinterpret_cast<const char*>(data), size}, kBodyStart);
  try {
    Ask(DecodePack(bytes, "pack"), Hash64(bytes));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace placegraph
