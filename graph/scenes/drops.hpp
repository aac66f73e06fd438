#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "placegraph/frame.hpp"

// Stairs, escalators and platforms. They are told from the look alone, so that no graph, prior or
// list of scenes can silence a warning.
namespace placegraph {

// "stairs", "escalator" or "platform". Empty for any other scene.
std::string_view DropKind(std::string_view scene);

// The likeliest scene in which one may fall, if the looks give any a fair chance.
std::optional<std::string> DropInView(std::span<const Look> looks);

}  // namespace placegraph
