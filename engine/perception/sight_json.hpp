#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "placegraph/frame.hpp"

namespace placegraph {

// To four decimal places, as in every answer.
double Rounded(double confidence);

// With null for what the sign lacks.
nlohmann::ordered_json SignJson(const Sign& sign);

// One line, even if a file's name in it is not UTF-8.
std::string JsonText(const nlohmann::ordered_json& json);

}  // namespace placegraph
