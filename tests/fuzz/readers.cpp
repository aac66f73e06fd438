// Any bytes give observations within the limits, or a placegraph::Error. FUZZ_TARGET is a --format,
// "labels", "scene-table", or "any" or "bag" to tell the format by content.
#include "graph/names/labels.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/table/scene_table.hpp"
#include "placegraph/error.hpp"
#include "placegraph/read.hpp"
#include "tests/fuzz/input.hpp"

namespace placegraph {
namespace {

void Read(const std::string& file, const std::string& format, size_t choice) {
  ReadOptions options = {.labels = choice % 8 == 7 ? "" : "coco80",
                         .format = format,
                         .skip_bad = choice % 2 == 0,
                         .scene_from_folder = choice % 3 == 0};
  if (choice % 5 == 0) {
    const std::vector<std::string> roles = ColumnRoles();
    options.columns["scene"] = roles[choice / 5 % roles.size()];
  }
  ReadObservations({file}, options, [](Record& record) {
    try {
      CheckObservation(record.observation);
    } catch (const Error&) {
      std::abort();
    }
  });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string target(fuzz::Target());
  const std::string file = fuzz::InMemoryFile({reinterpret_cast<const char*>(data), size});
  try {
    if (target == "labels") {
      ReadLabels(file).Name(1);
    } else if (target == "scene-table") {
      SceneTable(file, {}).Find("rooms/a.jpg");
    } else {
      Read(file, target == "any" || target == "bag" ? "" : target, size);
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kBadInput) throw;
  }
  return 0;
}

}  // namespace placegraph
