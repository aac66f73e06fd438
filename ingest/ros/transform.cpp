#include "ingest/ros/transform.hpp"

#include <cmath>
#include <numeric>

namespace placegraph::ros {
namespace {

using Quaternion = std::array<double, 4>;

Quaternion Product(const Quaternion& a, const Quaternion& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
          a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
          a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
          a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

// One that was never set is all zeros, and turns nothing.
Quaternion Unit(Quaternion turn) {
  const double length = std::sqrt(std::inner_product(turn.begin(), turn.end(), turn.begin(), 0.0));
  if (length == 0) return Transform().turn;
  for (double& value : turn) value /= length;
  return turn;
}

}  // namespace

Transform ReadTransform(Json json) {
  const auto part = [](Json of, std::string_view key) {
    const std::optional<double> value = Number(Required(of, key, "a position or a rotation"));
    if (!value || !std::isfinite(*value)) Fail(kBadInput, "a pose's \"{}\" must be a number", key);
    return *value;
  };
  const std::optional<Json> shift = Field(json, {"position", "translation"}),
                            turn = Field(json, {"orientation", "rotation"});
  if (!shift) Fail(kBadInput, "a pose has no position");
  Transform read = {{part(*shift, "x"), part(*shift, "y"), part(*shift, "z")}};
  if (turn)
    read.turn = Unit({part(*turn, "x"), part(*turn, "y"), part(*turn, "z"), part(*turn, "w")});
  return read;
}

Transform operator*(const Transform& parent, const Transform& child) {
  const auto [x, y, z, w] = parent.turn;
  const Quaternion turned = Product(
      Product(parent.turn, {child.shift[0], child.shift[1], child.shift[2], 0}), {-x, -y, -z, w});
  return {{parent.shift[0] + turned[0], parent.shift[1] + turned[1], parent.shift[2] + turned[2]},
          Product(parent.turn, child.turn)};
}

Transform Inverse(const Transform& transform) {
  const auto [x, y, z, w] = transform.turn;
  const std::array<double, 3>& shift = transform.shift;
  return Transform{{}, {-x, -y, -z, w}} * Transform{{-shift[0], -shift[1], -shift[2]}};
}

Transform Between(const Transform& from, const Transform& to, double share) {
  // A quaternion and its negative are one rotation.
  const double sign =
      std::inner_product(from.turn.begin(), from.turn.end(), to.turn.begin(), 0.0) < 0 ? -1 : 1;
  Transform between;
  for (size_t i = 0; i < 3; ++i) between.shift[i] = std::lerp(from.shift[i], to.shift[i], share);
  for (size_t i = 0; i < 4; ++i)
    between.turn[i] = std::lerp(from.turn[i], sign * to.turn[i], share);
  between.turn = Unit(between.turn);
  return between;
}

Pose ToPose(const Transform& transform) {
  const auto [x, y, z, w] = transform.turn;
  return {transform.shift[0], transform.shift[1], transform.shift[2],
          std::atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))};
}

}  // namespace placegraph::ros
