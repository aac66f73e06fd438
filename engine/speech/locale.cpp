#include "engine/speech/locale.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include "graph/base/fail.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/yaml.hpp"

namespace placegraph {
namespace embedded {
std::string_view English();
}  // namespace embedded

namespace {

const std::string* FindPhrase(std::string_view key) {
  static const NameMap<std::string> kPhrases = [] {
    NameMap<std::string> phrases;
    for (Yaml& entry : ParseYaml(embedded::English()).items)
      phrases[entry.key] = std::move(entry.text);
    return phrases;
  }();
  return Find(kPhrases, key);
}

}  // namespace

std::string Phrase(std::string_view key, Slots slots) {
  const std::string* phrase = FindPhrase(key);
  if (phrase == nullptr) Fail(kBadInput, "there are no words for \"{}\"", key);
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const auto& [name, text] : slots) arguments.push_back(fmt::arg(name, text));
  return fmt::vformat(*phrase, arguments);
}

bool HasPhrase(std::string_view key) { return FindPhrase(key) != nullptr; }

}  // namespace placegraph
