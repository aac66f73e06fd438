#include "ingest/core/read_log.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {

void ReadLog::SkipOrThrow(std::string_view what) {
  try {
    throw;
  } catch (const FatalError&) {
    throw;
  } catch (const Error& error) {
    const bool is_about_file = dynamic_cast<const NotAnnotations*>(&error) != nullptr;
    if (error.kind() != kBadInput || (is_about_file && what != "file")) throw;
    const std::string message = fmt::format("{}: {}", Location(), error.what());
    if (!options_.skip_bad) throw FatalError(message);
    Skip(what, what == "file" ? "bad, from the fault on" : "bad");
    if (options_.on_bad_record) options_.on_bad_record(message);
  }
}

std::string ReadLog::Location() const {
  const std::string name = file_.path == "-" ? "standard input" : file_.path.string();
  return line_ == 0 ? name : fmt::format("{}:{}", name, line_);
}

Skipped& ReadLog::CountSkip(std::string_view what, std::string_view why) {
  auto found = std::ranges::find_if(summary_.skipped, [&](const Skipped& skipped) {
    return skipped.why == why && skipped.what == what;
  });
  if (found == summary_.skipped.end()) {
    found = summary_.skipped.insert(found, {0, std::string(what), std::string(why)});
  }
  ++found->count;
  return *found;
}

void ReadLog::Skip(std::string_view what, std::string_view why, std::string_view name,
                   bool is_routine) {
  Skipped& skipped = CountSkip(what, why);
  if (skipped.count > 1) return;
  skipped.routine = is_routine;
  skipped.example = Printable(Location());
  if (!name.empty()) skipped.example = fmt::format("\"{}\", {}", Excerpt(name), skipped.example);
}

void ReadLog::SkipFile(const std::filesystem::path& file, std::string_view why) {
  Skipped& skipped = CountSkip("file", why);
  if (skipped.count == 1)
    skipped.example = file == "-" ? "standard input" : Printable(file.string());
}

}  // namespace placegraph
