#include "query/model/fitted.hpp"

#include <charconv>

#include "graph/base/fail.hpp"
#include "graph/base/yaml.hpp"

namespace placegraph {

Fitted::Fitted(std::string_view yaml) try {
  const Yaml own = ParseYaml(yaml), builtin = ParseYaml(embedded::FittedNumbers());
  const auto read = [&](std::string_view name, float most, float least = 1e-4F) {
    const std::string& text = (own.Find(name) ? own : builtin).Find(name)->text;
    float value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    if (!(value >= least && value <= most)) Fail(kDamaged, "its {} is out of range", name);
    return value;
  };
  for (size_t i = 0; i < confidence.size(); ++i)
    confidence[i] = read(std::string("confidence_") + kConfidenceTerms[i], 20, -20);
  look_likeness_power = read("look_likeness_power", 10);
  look_shared_if_unsure = read("look_shared_if_unsure", 1);
  look_shared_if_sure = read("look_shared_if_sure", 1);
  coco_beside_look = read("coco_beside_look", 1);
  prior_beside_look = read("prior_beside_look", 1);
  unknown_flattening = read("unknown_flattening", 1);
  unknown_distinctiveness = read("unknown_distinctiveness", 10);
  unknown_even_scenes = read("unknown_even_scenes", 100);
  const auto read_views = [&](const std::string& of) {
    return RoomViews{read(of + "_even_cosine", 1), read(of + "_slope", 100)};
  };
  large_views = read_views("large_view");
  small_views = read_views("small_view");
  room_odds_power = read("room_odds_power", 1);
  objects_beside_view = read("objects_beside_view", 1);
  search_usual_objects = read("search_usual_objects", 1000);
  search_usual_nearness = read("search_usual_nearness", 1);
  search_least_chance = read("search_least_chance", 1);
} catch (const YamlError& error) {
  Fail(kDamaged, "its fitted numbers are damaged: {}", error.what());
}

}  // namespace placegraph
