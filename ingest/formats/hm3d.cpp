// Habitat's semantic.txt: a title, and then `instance,colour,"name",region` for each object.
#include <map>

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/readers.hpp"
#include "ingest/table/csv.hpp"

namespace placegraph {

bool IsHm3dTitle(std::string_view line) {
  return EqualNoCase(Strip(line), "HM3D Semantic Annotations");
}

void ReadHm3d(Input& input, ReadContext& context) {
  constexpr size_t kName = 2, kRegion = 3;
  context.file.Found(kHm3d, "HM3D's annotations");
  std::map<double, std::vector<std::string>> regions;
  size_t objects = 0;
  for (CsvRows rows(input, ',', kRegion + 1); rows.Next();) {
    if (IsHm3dTitle(rows.Cell(0))) continue;
    CheckLimit(++objects, kMaxBufferedRows, "the file", "rows");
    context.log.Try(rows.line(), [&] {
      const std::optional<double> region = ParseNumber(rows.Cell(kRegion));
      if (!region) Fail(kBadInput, "expected `instance,colour,\"name\",region`");
      if (*region < 0) return context.log.Skip("object", "in no room", rows.Cell(kName));
      regions[*region].emplace_back(rows.Cell(kName));
    });
  }
  // Each house numbers its regions from 0.
  const std::string file = Printable(context.file.path.filename().string());
  const std::string house = file == "-" ? "" : file.substr(0, file.find('.')) + ' ';
  for (const auto& region : regions) {
    context.records.Read(1, [&](Observation& observation) {
      observation.id = fmt::format("{}region {:g}", house, region.first);
      for (const std::string& name : region.second) context.records.Add(name);
    });
  }
}

}  // namespace placegraph
