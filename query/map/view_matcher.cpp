#include "query/map/view_matcher.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

constexpr float kUnit = 30'000;
// The mean of a few rooms is mostly their own, so it is shrunk as if by so many rooms of zeros.
constexpr float kShrinkRooms = 1.5F;

void Normalise(std::vector<float>& values) {
  const float length = std::max(1e-9F, std::sqrt(Dot(values, values)));
  for (float& value : values) value /= length;
}

}  // namespace

std::vector<float> UnitVector(const Building::View& view, std::span<const float> centre) {
  std::vector<float> values(view.values.begin(), view.values.end());
  Normalise(values);
  for (size_t i = 0; i < centre.size(); ++i) values[i] -= centre[i];
  Normalise(values);
  return values;
}

ViewMatcher::ViewMatcher(std::string_view model, Fitted::RoomViews fit,
                         std::span<const Building::Room> rooms,
                         std::span<const Building::Room> others)
    : model_(model), fit_(fit), centre_(ViewKindOf(model).length) {
  float count = kShrinkRooms;
  for (const std::span<const Building::Room> some : {rooms, others}) {
    for (const Building::Room& room : some) {
      const auto own =
          static_cast<float>(std::ranges::count(room.views, model, &Building::View::model));
      count += own > 0 ? 1 : 0;
      for (const Building::View& view : room.views) {
        if (view.model != model) continue;
        const std::vector<float> values = UnitVector(view);
        for (size_t i = 0; i < values.size(); ++i) centre_[i] += values[i] / own;
      }
    }
  }
  for (float& value : centre_) value *= kCentring / count;
  for (size_t i = 0; i < rooms.size(); ++i) Set(i, rooms[i]);
}

ViewMatcher::Centred ViewMatcher::Centre(const Building::View& view) const {
  const std::vector<float> values = UnitVector(view, centre_);
  Centred centred(values.size());
  std::ranges::transform(values, centred.begin(),
                         [](float value) { return static_cast<int16_t>(kUnit * value); });
  return centred;
}

void ViewMatcher::Set(size_t number, const Building::Room& room) {
  rooms_.resize(std::max(rooms_.size(), number + 1));
  rooms_[number].clear();
  for (const Building::View& view : room.views) {
    if (view.model == model_) rooms_[number].push_back(Centre(view));
  }
}

bool ViewMatcher::HasViews() const {
  return std::ranges::any_of(rooms_, [](const auto& views) { return !views.empty(); });
}

std::vector<float> ViewMatcher::LogOdds(const Building::View& view) const {
  const Centred asked = Centre(view);
  std::vector<float> odds(rooms_.size(), NAN);
  for (size_t room = 0; room < rooms_.size(); ++room) {
    for (const Centred& own : rooms_[room]) {
      const auto product =
          static_cast<float>(std::inner_product(own.begin(), own.end(), asked.begin(), 0));
      odds[room] = std::fmax(odds[room], fit_.slope * (product / kUnit / kUnit - fit_.even_cosine));
    }
  }
  return odds;
}

}  // namespace placegraph
