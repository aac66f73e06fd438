#include "engine/cli/explore_options.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "engine/cli/terminal.hpp"
#include "graph/fail.hpp"
#include "graph/hierarchy.hpp"
#include "graph/text.hpp"
#include "graph/vocabulary.hpp"

namespace placegraph::cli {

Options PartOptions::Declare() {
  return {{"--scenes", &scenes, "Only these scenes, or branches of them", "A,B,C"},
          {"--top", &top, "Only each scene's N most telling objects", "N"}};
}

Part PartOptions::SelectFrom(const Pack& pack) const {
  const Vocabulary vocabulary(pack.graph, pack.aliases);
  const Hierarchy hierarchy(pack.graph);
  std::vector<SceneId> ids;
  const auto add = [&](std::string_view name) {
    const size_t before = ids.size();
    if (const auto scene = vocabulary.FindScene(name)) {
      ids.push_back(*scene);
      return true;
    }
    for (const size_t branch : hierarchy.Find(name)) {
      const std::vector<SceneId>& under = hierarchy.branches[branch].scenes;
      ids.insert(ids.end(), under.begin(), under.end());
    }
    return ids.size() > before;
  };
  for (const std::string& list : scenes) {
    const auto names = Split(list, ',');
    if (names.empty()) Fail(kBadOption, "--scenes names no scene");
    if (add(list)) continue;  // One name, which may hold commas.
    for (const std::string_view name : names) {
      if (!add(name)) ids.push_back(vocabulary.Scene(name));  // Throws, with suggestions.
    }
  }
  return Select(pack.graph, ids, top == 0 ? 0 : TopLimit(top));
}

size_t TopLimit(int top) {
  if (top < 0) Fail(kBadOption, "--top must be 0 or more, not {}", top);
  return top == 0 ? std::numeric_limits<size_t>::max() : top;
}

void PrintJsonLine(const nlohmann::ordered_json& value) {
  Print(value.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/true) + '\n');
}

}  // namespace placegraph::cli
