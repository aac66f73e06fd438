#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "graph/scenes/name_resolver.hpp"

namespace placegraph {

// The objects that each name stands for, in any of our languages. The names are read together,
// since "pan" beside "queso" is bread.
std::vector<NameResolver::Reading> ReadList(const NameResolver& resolver,
                                            std::span<const std::string_view> names);

// The main object of one name. Throws kNotFound, with suggestions.
NameResolver::Match ReadName(const NameResolver& resolver, std::string_view name);

// "floor lamp" may be read as a lamp, but is not any lamp. A translation is the same thing.
std::optional<ObjectId> FindSameOrTranslated(const NameResolver& resolver, std::string_view name);

}  // namespace placegraph
