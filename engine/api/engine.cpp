#include "engine/api/open.hpp"
#include "placegraph/placegraph.hpp"
#include "query/map/room_match.hpp"

namespace placegraph {

Engine::Engine(const EngineOptions& options)
    : Engine(OpenEngine(OpenPack(options.graph), options)) {}

Answer Engine::Query(std::span<const Object> objects, Detail detail) const {
  return Query(FrameSpan{objects}, detail);
}

Answer Engine::Query(const FrameSpan& frame, Detail detail) const {
  thread_local FrameScores scored;
  const Evidence evidence(frame);
  Answer answer = state_->classifier.Query(evidence, detail, scored);
  if (state_->rooms) MatchRoom(*state_->rooms, evidence, scored, answer);
  answer.language = state_->language;
  return answer;
}

Answer Engine::Query(std::initializer_list<std::string_view> names, Detail detail) const {
  std::vector<Object> objects;
  objects.reserve(names.size());
  for (const std::string_view name : names) objects.push_back({std::string(name)});
  return Query(objects, detail);
}

std::vector<std::string> Engine::Suggest(std::string_view name) const {
  return state_->classifier.resolver().SuggestObjects(name);
}

const std::string& Engine::language() const { return state_->language; }

std::vector<std::string> Engine::Scenes() const {
  std::vector<std::string> names;
  for (const SceneId scene : state_->classifier.ranker().possible())
    names.push_back(state_->classifier.graph().scenes[scene].name);
  return names;
}

}  // namespace placegraph
