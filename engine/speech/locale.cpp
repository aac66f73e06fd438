#include "engine/speech/locale.hpp"

#include <fmt/args.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <mutex>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"
#include "graph/names/languages.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {
namespace embedded {
std::string_view LocaleFile(std::string_view name);
}  // namespace embedded

namespace {

// Empty if there is no such file.
std::string CodeOf(std::string_view tag) {
  const std::string code = BareLetters(tag.substr(0, tag.find_first_of("-_.@")));
  return embedded::LocaleFile(code + ".yaml").empty() ? "" : code;
}

}  // namespace

std::vector<std::string> Languages() {
  std::vector<std::string> codes;
  for (const std::string_view file : Split(embedded::LocaleFile(""), ' '))
    codes.push_back(CodeOf(file));
  return codes;
}

std::string UserLanguage() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return CodeOf(value).empty() ? "en" : CodeOf(value);
  }
  return "en";
}

Locale::Locale(std::string code) : code_(std::move(code)) {
  for (Yaml& entry : ParseYaml(embedded::LocaleFile(code_ + ".yaml")).items)
    entries_[entry.key] = std::move(entry.text);
}

const Locale& Locale::Of(std::string_view language) {
  if (language.empty() || language == "en") {
    static const Locale kEnglish("en");
    return kEnglish;
  }
  const std::string code = CodeOf(language);
  if (code.empty()) {
    Fail(kBadOption, "there is no `language` \"{}\"; choose one of {}", language,
         fmt::join(Languages(), ", "));
  }
  static std::mutex guard;
  static std::map<std::string, Locale> loaded;
  const std::scoped_lock lock(guard);
  if (!loaded.contains(code)) loaded.emplace(code, Locale(code));
  return loaded.at(code);
}

std::string Locale::Phrase(std::string_view key, Slots slots) const {
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) Fail(kBadInput, "there are no words for \"{}\"", key);
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const auto& [name, text] : slots) arguments.push_back(fmt::arg(name, text));
  return fmt::vformat(entry->second, arguments);
}

std::string Locale::Listed(std::span<const std::string> items, std::string_view separator) const {
  return fmt::to_string(fmt::join(items, Phrase(separator)));
}

std::string Locale::Counted(const std::string& key, size_t count) const {
  const std::string number = std::to_string(count);
  return Phrase(IsOneOf(number, Phrase("plural.one")) ? key + ".one" : key, {{"count", number}});
}

std::string Locale::Scene(std::string_view scene, const std::string& otherwise) const {
  const auto entry = entries_.find("scene." + std::string(scene));
  return entry == entries_.end() ? otherwise : entry->second;
}

std::string Locale::Room(const std::string& name) const {
  const size_t end = name.find_last_not_of("0123456789 ") + 1;
  const std::string scene = ReplaceAll(name.substr(0, end), " ", "_");
  return Scene(scene, Scene(scene + "/indoor", name.substr(0, end))) + name.substr(end);
}

std::string Locale::Object(std::string_view name) const {
  const std::string_view foreign = ForeignName(name, code_);
  return foreign.empty() ? Spoken(name) : std::string(foreign);
}

}  // namespace placegraph
