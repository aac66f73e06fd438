#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "placegraph/read.hpp"

namespace placegraph::cli {

// Prints `respond`'s text for each observation, in input order and in flat memory. `respond` runs
// on `threads` threads, or on every core if that is 0. Whenever the input has to be waited for, and
// before an error in it is thrown, all that came earlier has been printed.
void PrintInOrder(const std::vector<std::filesystem::path>& paths, ReadOptions options, int threads,
                  const std::function<std::string(const Observation&)>& respond);

}  // namespace placegraph::cli
