#pragma once

#include <pugixml.hpp>
#include <span>

#include "placegraph/building.hpp"

// A published map, drawn to scale and level by level.
namespace placegraph {

// Whether most of its places are published ones with positions.
bool HasPlan(const Building& building);

// With a route, only the site that it starts in is drawn.
void AddPlan(pugi::xml_node parent, const Building& building, std::span<const size_t> route);

}  // namespace placegraph
