#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace placegraph {

using Slots = std::initializer_list<std::pair<const char*, std::string>>;

// One file of data/locales.
class Locale {
 public:
  using Entries = std::map<std::string, std::string, std::less<>>;

  // By a tag such as "pt" or "pt_BR.UTF-8". Empty is English. Throws kBadOption.
  static const Locale& Of(std::string_view language);

  // The entry, with its slots filled. What fills them stays text.
  std::string Phrase(std::string_view key, Slots slots = {}) const;
  bool Has(std::string_view key) const { return entries_.contains(key); }

  std::string Listed(std::span<const std::string> items, std::string_view separator) const;
  std::string Counted(const std::string& key, size_t count) const;

  // A scene or a level, or `otherwise` if the language has no name for it.
  std::string Scene(std::string_view scene, const std::string& otherwise) const;
  // The same for a room that is named after its scene, as "living room 2" is.
  std::string Room(const std::string& name) const;
  std::string Object(std::string_view name) const;

  const std::string& code() const { return code_; }
  const Entries& entries() const { return entries_; }

 private:
  explicit Locale(std::string code);

  std::string code_;
  Entries entries_;
};

}  // namespace placegraph
