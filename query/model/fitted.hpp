#pragma once

#include <string_view>

namespace placegraph {

// The numbers of data/models/fitted.yaml, which explains them.
struct Fitted {
  // From a pack's copy of that file. What an older pack lacks is taken from the built-in one.
  // Throws kDamaged.
  explicit Fitted(std::string_view yaml);

  float look_likeness_power, look_shared_if_unsure, look_shared_if_sure;
  float coco_beside_look, prior_beside_look;
  float unknown_flattening, unknown_distinctiveness, unknown_even_scenes;
  float embedding_even_lead, embedding_steepness, objects_beside_embedding;
  float search_usual_objects, search_usual_nearness, search_least_chance;
};

namespace embedded {
std::string_view FittedNumbers();
}  // namespace embedded

}  // namespace placegraph
