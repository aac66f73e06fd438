#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/scenes/name_resolver.hpp"

// Looks for a thing, by its words, in the part views of the image-text model.
namespace placegraph {

// A thing is reported as seen from this ThingScore on. docs/results.md has how often that is true.
inline constexpr float kMinSeenScore = 10;

// The name that the text tower is given: "Where is my Red Mug?" is "red mug".
std::string ThingWords(std::string_view request);

// Nothing if the words are not a built-in name, a synonym of one or a translation.
std::optional<std::vector<float>> BuiltinThing(const NameResolver& resolver,
                                               std::string_view request);

// False for a denial, and for a question of whether one can pass: the model would see a "step-free
// way" in any flight of steps.
bool CanBeSought(const NameResolver& resolver, std::string_view request);

// The request's words, and then the same with each other colour, if they have one.
std::vector<std::string> WordsAndRivals(std::string_view request);

// From the text tower's embedding of a caption.
std::vector<float> ToThing(std::vector<float> caption);

// How much more the part is of this thing than of the usual ones, in logits. The embeddings of any
// rivals follow the thing's own, and one that fits clearly better rules it out.
float ThingScore(std::span<const float> thing, std::span<const float> part);

// That a frame whose best part has this score shows the thing.
double ChanceOfThing(float score);

}  // namespace placegraph
