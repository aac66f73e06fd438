#include "ingest/core/walk.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_set>
#include <vector>

#include "graph/base/fail.hpp"

namespace placegraph {

namespace fs = std::filesystem;

void WalkFolder(const fs::path& folder, const std::function<void(const fs::path&)>& visit) {
  std::unordered_set<std::string> entered;
  std::vector<std::string> waiting = {folder.string()};  // The next is last.
  while (!waiting.empty()) {
    const fs::path path = std::move(waiting.back());
    waiting.pop_back();
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      visit(path);
    } else if (entered.insert(CanonicalPath(path)).second) {
      const auto first = std::ssize(waiting);
      for (fs::directory_iterator entry(path, error); !error && entry != end(entry);
           entry.increment(error)) {
        if (!IsHidden(entry->path())) waiting.push_back(entry->path().string());
      }
      if (error) Fail(kSystem, "{}: {}", path.string(), error.message());
      std::sort(waiting.begin() + first, waiting.end(),
                [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) > 0; });
    }
  }
}

std::string CanonicalPath(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return (error || path == "-" ? path : real).string();
}

bool IsHidden(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX";
}

}  // namespace placegraph
