#include "engine/runtime/hub/catalogue.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "graph/base/decode.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"

namespace placegraph {
namespace embedded {
std::string_view Downloads();
}  // namespace embedded

namespace hub {
namespace {

void AddEntries(std::string_view yaml, bool is_builtin, Catalogue& catalogue) {
  std::array<bool, kRoles.size()> is_given = {};
  for (const Yaml& entry : ParseYaml(yaml).items) {
    const auto text = [&](std::string_view key) {
      return entry.Find(key) ? entry.Find(key)->text : "";
    };
    const size_t role =
        std::ranges::find(kRoles, Words(text("role")), &RoleInfo::name) - kRoles.begin();
    const std::vector<std::string_view> own_keys = {"role", "file", "name", "licence", "sha256"};
    for (const Yaml& item : entry.items) {
      if (!is_builtin && std::ranges::count(own_keys, Words(item.key)) == 0)
        Fail(kBadInput, "\"{}\" is none of {}", item.key, fmt::join(own_keys, ", "));
    }
    if (role == kRoles.size())
      Fail(kBadInput,
           "expected a list of entries, each with a role of look, objects, words or characters, "
           "but found \"{}\"",
           text("role"));
    if (text("file").empty()) Fail(kBadInput, "the entry for {} has no file", text("role"));
    if (std::exchange(is_given[role], true)) Fail(kBadInput, "{} has two entries", text("role"));
    catalogue[role] = {text("name").empty() ? text("file") : text("name"),
                       text("repository"),
                       text("revision"),
                       text("file"),
                       text("graph"),
                       text("licence"),
                       std::strtoull(text("bytes").c_str(), nullptr, 10),
                       BareLetters(text("sha256")),
                       std::strtoull(text("xxh3").c_str(), nullptr, 16),
                       text("part_of"),
                       std::strtoull(text("offset").c_str(), nullptr, 10)};
  }
}

}  // namespace

Catalogue ReadCatalogue(const std::filesystem::path& folder) {
  constexpr size_t kMaxBytes = 1 << 20;
  Catalogue catalogue;
  AddEntries(embedded::Downloads(), /*is_builtin=*/true, catalogue);
  const std::filesystem::path own = folder / "models.yaml";
  if (std::error_code absent; !std::filesystem::is_regular_file(own, absent)) return catalogue;
  const std::string bytes = ReadFile(own, kMaxBytes);
  try {
    AddEntries(DecodeText(bytes), /*is_builtin=*/false, catalogue);
  } catch (const YamlError& error) {
    Fail(kBadInput, "{}:{}: {}", own.string(), error.line(), error.what());
  } catch (const Error& error) {
    Fail(kBadInput, "{}: {}", own.string(), error.what());
  }
  return catalogue;
}

}  // namespace hub
}  // namespace placegraph
