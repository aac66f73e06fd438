#pragma once

#include <filesystem>
#include <string>

#include "graph/scenes/pack.hpp"
#include "placegraph/placegraph.hpp"
#include "query/answer/classifier.hpp"
#include "query/map/known_rooms.hpp"
#include "query/stream/stream.hpp"

namespace placegraph {

struct Engine::State {
  Classifier classifier;
  std::optional<KnownRooms> rooms;
  std::string language;
};

struct Tracker::State {
  Engine engine;
  Stream stream;
};

// Access to Engine and Tracker internals, for the library's own modules.
struct EngineInternals {
  static Engine Make(Pack pack, const ClassifierOptions& options,
                     const std::shared_ptr<const Building>& map = nullptr,
                     std::string language = "en") {
    std::shared_ptr<Engine::State> state(new Engine::State{{std::move(pack), options}});
    state->language = std::move(language);
    if (map) state->rooms.emplace(state->classifier, map);
    return Engine(std::move(state));
  }
  static const std::optional<KnownRooms>& RoomsOf(const Engine& engine) {
    return engine.state_->rooms;
  }
  static const Classifier& ClassifierOf(const Engine& engine) { return engine.state_->classifier; }
  static const Engine& EngineOf(const Tracker& tracker) { return tracker.state_->engine; }
  static Stream& StreamOf(Tracker& tracker) { return tracker.state_->stream; }
};

// From a graph's folder or a pack file; from the built-in graph if the path is empty.
std::string PackOrigin(const std::filesystem::path& graph);
std::string PackBytes(const std::filesystem::path& graph);
Pack OpenPack(const std::filesystem::path& graph);

// An engine over a pack in memory. `options.graph` only names it in errors.
Engine OpenEngine(Pack pack, const EngineOptions& options);

}  // namespace placegraph
