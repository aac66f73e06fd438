#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// Up to three of the candidates that `name` may be a slip for, best first. Earlier candidates win
// ties.
std::vector<std::string> Suggest(std::string_view name,
                                 const std::vector<std::string_view>& candidates);

// " (did you mean a or b?)", or nothing.
std::string DidYouMean(const std::vector<std::string>& suggestions);

}  // namespace placegraph
