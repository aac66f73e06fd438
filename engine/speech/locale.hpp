#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace placegraph {

using Slots = std::initializer_list<std::pair<const char*, std::string>>;

// The entry of data/locales/en.yaml, with its slots filled. What fills them stays text.
std::string Phrase(std::string_view key, Slots slots = {});

bool HasPhrase(std::string_view key);

}  // namespace placegraph
