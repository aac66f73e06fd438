#pragma once

#include <array>
#include <string_view>

namespace placegraph {

// What the model of confidence weighs, in the order of TermsOfConfidence().
inline constexpr std::array kConfidenceTerms = {
    "odds",          "counted",      "sensed",      "rare_names",    "long_sensed_list",
    "unknown_names", "nothing_firm", "unexplained", "disputed_signs"};
using ConfidenceTerms = std::array<float, kConfidenceTerms.size()>;

// The numbers of data/models/fitted.yaml, which explains them.
struct Fitted {
  // From a pack's copy of that file. What an older pack lacks is taken from the built-in one.
  // Throws kDamaged.
  explicit Fitted(std::string_view yaml);

  ConfidenceTerms confidence = {};
  float look_likeness_power, look_shared_if_unsure, look_shared_if_sure;
  float coco_beside_look, prior_beside_look;
  float unknown_flattening, unknown_distinctiveness, unknown_even_scenes;
  struct RoomViews {
    float even_cosine, slope;
  } large_views, small_views;
  float room_odds_power, objects_beside_view;
  float search_usual_objects, search_usual_nearness, search_least_chance;
};

namespace embedded {
std::string_view FittedNumbers();
}  // namespace embedded

}  // namespace placegraph
