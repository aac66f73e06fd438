// ADE20K's _atr.txt: `instance # part level # occluded # name # raw name # "attributes"`.
#include "ingest/core/read_context.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/readers.hpp"

namespace placegraph {
namespace {

std::optional<std::string_view> NameInRow(std::string_view line) {
  for (int field = 0; field < 3; ++field) {
    const size_t end = line.find('#');
    if (end == std::string_view::npos || !ParseClassId(Strip(line.substr(0, end)))) {
      return std::nullopt;
    }
    line.remove_prefix(end + 1);
  }
  return line.substr(0, line.find('#'));
}

}  // namespace

bool IsAdeAttributeRow(std::string_view line) { return NameInRow(line).has_value(); }

void ReadAdeAttributes(Input& input, ReadContext& context) {
  context.file.Found(kAde20k, "ADE20K attributes");
  context.records.Read(1, [&](Observation&) {
    context.records.SetImage("");
    for (size_t line = 1; const auto text = input.NextLine(); ++line) {
      if (Strip(*text).empty() || IsComment(*text)) continue;
      if (const auto name = NameInRow(*text)) {
        context.records.Add(*name);
      } else {
        context.log.Reject(line, "expected `instance # level # occluded # name # ...`");
      }
    }
  });
}

}  // namespace placegraph
