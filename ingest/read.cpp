#include "placegraph/read.hpp"

#include "graph/fail.hpp"
#include "graph/limits.hpp"
#include "ingest/reader.hpp"

namespace placegraph {

void ReadObservations(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
                      const std::function<void(Record&)>& visit) {
  if (!(options.min_score >= 0 && options.min_score <= 1)) {
    Fail(kBadOption, "the minimum score must be from 0 to 1");
  }
  const auto min_score = static_cast<float>(options.min_score);
  for (const std::filesystem::path& path : paths) {
    Input input(path, options.before_wait);
    Record record = {.file = path.string()};
    const Reader read = ReadJsonLines;
    try {
      read(input, record, [&] {
        CheckObservation(record.observation);
        std::erase_if(record.observation.objects,
                      [&](const Object& object) { return object.score < min_score; });
        visit(record);
      });
    } catch (const Error& error) {
      if (error.kind() != kBadInput) throw;
      Fail(kBadInput, "{}:{}: {}", path == "-" ? "standard input" : record.file, input.line(),
           error.what());
    }
  }
}

}  // namespace placegraph
