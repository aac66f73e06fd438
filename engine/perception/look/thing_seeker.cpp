#include "engine/perception/look/thing_seeker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "graph/base/text.hpp"
#include "graph/scenes/views.hpp"
#include "graph/signs/sign_query.hpp"
#include "graph/signs/writing.hpp"
#include "query/things/thing_query.hpp"

namespace placegraph {
namespace {

constexpr size_t kMaxRemembered = 256;

// "Gate 12", "way out" and "radiology" are found by their signs, and need no download.
bool IsOnlySigned(const NameResolver& resolver, const std::string& words) {
  const SignQuery query(words);
  const auto is_destination = [](const auto& term) { return !term.destination.empty(); };
  return HasDigit(words) || resolver.FindScene(words) ||
         std::ranges::all_of(query.terms, is_destination);
}

}  // namespace

std::vector<float> ThingSeeker::Embed(const NameResolver& resolver,
                                      const std::string& words) const {
  const std::scoped_lock lock(mutex_);
  if (embedded_.size() == kMaxRemembered) embedded_.clear();
  const auto [known, is_new] = embedded_.try_emplace(words);
  if (!is_new) return known->second;
  // Any toilet is not a men's toilet, and any door is not an exit.
  const bool is_sign = !SignQuery(words).label.empty();
  if (auto builtin = BuiltinThing(resolver, words);
      builtin && (!is_sign || resolver.FindSame(words)))
    return known->second = *builtin;
  try {
    if (!IsOnlySigned(resolver, words)) known->second = EmbedThing(words, models_, runtime_);
  } catch (const Error& error) {
    if (runtime_.notify)
      runtime_.notify(fmt::format("Only signs are searched for \"{}\": {}.", words, error.what()));
  }
  return known->second;
}

std::optional<Sought> ThingSeeker::Seek(const NameResolver& resolver, std::string_view request,
                                        std::span<const View> views) const {
  Sought sought = {ThingWords(request)};
  if (!CanBeSought(resolver, request)) return std::nullopt;
  sought.is_described = !BuiltinThing(resolver, request);
  const std::vector<float> thing = Embed(resolver, sought.name);
  if (thing.empty()) return std::nullopt;
  std::array<float, 3> thirds = {-INFINITY, -INFINITY, -INFINITY};
  size_t parts = 0;
  for (const View& view : views) {
    if (view.model != kLargePartView) continue;
    float& third = thirds[parts++ % thirds.size()];
    third = std::max(third, ThingScore(thing, view.values));
  }
  const auto* best = std::ranges::max_element(thirds);
  sought.chance = ChanceOfThing(*best);
  if (*best < kMinSeenScore) return sought;
  // To put what spans the frame on one side would suggest that the middle is clear.
  const bool spans = std::min(thirds[0], thirds[2]) >= kMinSeenScore;
  sought.bearing = std::array{"left", "ahead", "right"}[spans ? 1 : best - thirds.begin()];
  return sought;
}

}  // namespace placegraph
