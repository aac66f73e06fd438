#pragma once

#include <array>
#include <cmath>
#include <numbers>

// A plane that touches the Earth at a building's origin. Across a city it errs by under 1%.
namespace placegraph {

using LonLat = std::array<double, 2>;
using Point = std::array<double, 2>;  // In metres.

// East and north, on the WGS 84 ellipsoid.
inline Point MetresPerDegree(const LonLat& at) {
  const double latitude = at[1] * std::numbers::pi / 180;
  return {111'413 * std::cos(latitude) - 94 * std::cos(3 * latitude),
          111'133 - 560 * std::cos(2 * latitude)};
}

inline Point ToPlane(const LonLat& place, const LonLat& origin) {
  const Point scale = MetresPerDegree(origin);
  return {std::remainder(place[0] - origin[0], 360) * scale[0], (place[1] - origin[1]) * scale[1]};
}

inline LonLat ToLonLat(const Point& point, const LonLat& origin) {
  const Point scale = MetresPerDegree(origin);
  return {std::remainder(origin[0] + point[0] / scale[0], 360), origin[1] + point[1] / scale[1]};
}

template <size_t kA, size_t kB>
double Apart(const std::array<double, kA>& a, const std::array<double, kB>& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1]);
}

}  // namespace placegraph
