#pragma once

#include <string>
#include <vector>

#include "placegraph/placegraph.hpp"

namespace placegraph {

// The objects in a command line, with or without commas and quotes. `engine` knows the names.
std::vector<Object> ParseObjects(const std::vector<std::string>& arguments, const Engine& engine);

}  // namespace placegraph
