#include "ingest/formats/hydra_folder.hpp"

#include "graph/base/text.hpp"

namespace placegraph {

bool IsOtherHydraOutput(const std::filesystem::path& file) {
  std::error_code absent;
  const std::filesystem::path path = std::filesystem::absolute(file, absent).lexically_normal();
  const std::filesystem::path folder = path.parent_path(), name = path.filename();
  if (name == "dsg_with_mesh.json" && std::filesystem::exists(folder / "dsg.json", absent))
    return true;
  if (!IsOneOf(folder.filename().string(), "backend frontend lcd timing")) return false;
  for (const char* graph : {"backend/dsg.json", "backend/dsg_with_mesh.json"}) {
    if (std::filesystem::exists(folder.parent_path() / graph, absent))
      return path != folder.parent_path() / graph;
  }
  return false;
}

}  // namespace placegraph
