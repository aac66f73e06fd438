#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "graph/scenes/evidence.hpp"
#include "graph/scenes/name_resolver.hpp"
#include "placegraph/building.hpp"

// The signs that say which room or which floor this is.
namespace placegraph {

// The room that a sign may be the door plate of: "B306", "Pantry". Empty for any other sign.
std::string PlateName(const NameResolver& resolver, const SignMeaning& sign);

enum class PlateMatch { kUnknown, kOtherRoom, kThisRoom };

// By the room's name, or by a plate that was seen there.
PlateMatch MatchPlate(const Building::Room& room, const SignMeaning& plate);

// Of a sign such as "Level 3" or "2nd floor". If `may_be_bare`, a short number alone is one too.
std::optional<double> FloorOn(const SignMeaning& sign, bool may_be_bare);

// Reads floor numbers in a stream of frames. A bare number counts only just after a lift or stairs
// were in view, and none counts inside a lift.
class FloorSigns {
 public:
  // The floor that the frame's signs name, unless they name several.
  std::optional<double> Read(const Evidence& evidence, double elapsed);

 private:
  double since_ride_in_view_ = INFINITY;
};

// Stairs, an escalator or a lift, if that is what one is on in such a scene; else kLevel.
WayKind RideIn(std::string_view scene);

// Whether the frame mostly looks like such a scene.
bool LooksLikeRide(const Evidence& evidence);

}  // namespace placegraph
