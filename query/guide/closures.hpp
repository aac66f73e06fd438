#pragma once

#include <optional>
#include <set>

#include "query/guide/locator.hpp"

namespace placegraph {

// The connections that a notice closes: those whose signposts it names. If it is about a lift or
// steps, also the nearest of that kind beyond them, or else the nearest to `place`.
std::set<size_t> WaysClosedBy(const SignMeaning& notice, const WayGraph& graph,
                              const Locator& locator, std::optional<size_t> place);

}  // namespace placegraph
