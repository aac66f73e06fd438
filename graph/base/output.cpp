#include "graph/base/output.hpp"

#include <unistd.h>

#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/layout.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

bool StartsWith(const fs::path& file, std::string_view signature) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) && ReadStart(file, signature.size()) == signature;
}

bool BelongsToGraph(const fs::path& path) {
  std::error_code unknown;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), unknown);
  fs::path folder;
  for (const fs::path& part : real) {
    const bool is_own =
        part == kFormatFileName || part == kPackFileName || part == kStoreFolderName;
    if (is_own && StartsWith(folder / kFormatFileName, kFormatPrefix)) return true;
    folder /= part;
  }
  return false;
}

}  // namespace

void CheckNotInGraph(const fs::path& path) {
  if (BelongsToGraph(path)) {
    Fail(kBadOption, "{}: that belongs to a graph; name another place", path.string());
  }
}

void CheckOutput(const fs::path& path, const OutputKind& kind) {
  CheckNotInGraph(path);
  std::error_code absent;
  const fs::path folder = fs::absolute(path).parent_path();
  if (!fs::is_directory(folder, absent)) {
    Fail(kNotFound, "{}: no such folder for {}", folder.string(), kind.name);
  }
  if (fs::is_directory(path, absent)) {
    Fail(kBadOption, "{}: is a folder; name a file for {}", path.string(), kind.name);
  }
  if (!fs::is_regular_file(path, absent)) return;
  if (!fs::is_empty(path, absent) && !StartsWith(path, kind.signature)) {
    Fail(kBadInput, "{}: exists and is not {}, so it is left alone", path.string(), kind.name);
  }
  // Renaming over it would ask only the folder's permission.
  if (access(path.c_str(), W_OK) != 0) FailWithErrno(path);
}

}  // namespace placegraph
