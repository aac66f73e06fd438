#pragma once

#include <string>
#include <vector>

#include "placegraph/building.hpp"

namespace placegraph {

// A sentence for each change: "kettle moved from kitchen to office".
std::vector<std::string> Differences(const Building& before, const Building& after);

// "toilet 2 -> left".
std::string ToText(const Building::Notice& sign);

}  // namespace placegraph
