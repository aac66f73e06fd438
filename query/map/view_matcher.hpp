#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "placegraph/building.hpp"
#include "query/model/fitted.hpp"

namespace placegraph {

// A building's carpet, its lighting and the camera make all its views alike, so they are compared
// with this share of their mean taken off.
inline constexpr float kCentring = 0.6F;

// Compares a room view by one model with those of each room.
class ViewMatcher {
 public:
  // The mean is that of `rooms` and `others`.
  ViewMatcher(std::string_view model, Fitted::RoomViews fit, std::span<const Building::Room> rooms,
              std::span<const Building::Room> others);

  // After a room has changed, or was added.
  void Set(size_t number, const Building::Room& room);

  bool HasViews() const;

  // For each room, that the view is of it and not of a strange one. NaN where it has no views.
  std::vector<float> LogOdds(const Building::View& view) const;

  std::string_view model() const { return model_; }

 private:
  // Of length kUnit, so that a product of two is an integer sum.
  using Centred = std::vector<int16_t>;

  Centred Centre(const Building::View& view) const;

  std::string_view model_;
  Fitted::RoomViews fit_;
  std::vector<float> centre_;
  std::vector<std::vector<Centred>> rooms_;
};

// Of length 1, less `centre` if there is one, and then of length 1 again.
std::vector<float> UnitVector(const Building::View& view, std::span<const float> centre = {});

}  // namespace placegraph
