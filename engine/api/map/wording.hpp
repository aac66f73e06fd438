#pragma once

#include <string>

#include "placegraph/map.hpp"
#include "query/route/object_search.hpp"

// What a navigator says.
namespace placegraph {

// "seen there 2 hours ago", "in 40% of such rooms, and often near the toaster".
std::string Reason(const ObjectSearch::Odds& odds, std::string_view object, double now);

// "Take the lift to the landing, 12 metres."
std::string Sentence(const Route::Step& step);

// "In the lobby, a sign says toilet: go left, as you face it."
std::string Sentence(const Building::Notice& sign, std::string_view room);

}  // namespace placegraph
