#include "placegraph/c.h"

#include <cmath>
#include <utility>

#include "engine/live/request.hpp"
#include "graph/map/map_file.hpp"
#include "placegraph/session.hpp"

// NOLINTBEGIN(readability-identifier-naming): C has no namespaces.
struct placegraph_session {
  placegraph::Session session;
  std::string reply;
  double last_t = NAN;
  int strange_stamps = 0;  // In a row.
};

namespace placegraph {
namespace {

thread_local std::string last_error;

// No exception may reach C.
template <typename Action>
auto OrNull(Action action) noexcept -> decltype(action()) {
  try {
    return action();
  } catch (const std::exception& error) {
    last_error = error.what();
    return nullptr;
  }
}

// With such times no sign is ever confirmed, and silence would pass for a clear way.
void CheckTime(placegraph_session& session, double t) {
  constexpr double kLongestGap = 10;
  constexpr int kMostInARow = 3;
  const double gap = t - std::exchange(session.last_t, t);
  session.strange_stamps = gap > 0 && gap <= kLongestGap ? 0 : session.strange_stamps + 1;
  if (session.strange_stamps > kMostInARow)
    Fail(kBadInput, "`t` must be in seconds, and grow by up to {} from frame to frame",
         kLongestGap);
}

placegraph_session* OpenSession(const char* text) {
  const Request request(text ? text : "{}", "language map building graph models threads live");
  const auto get = [&](const char* key) { return request.Get<std::string>(key).value_or(""); };
  ImageEngineOptions options = {
      .engine = {.graph = get("graph"), .building = get("building"), .language = get("language")},
      .fast = get("models").empty(),
      .models = {.folder = get("models"), .download = false},
      .runtime = {.threads = request.Get<int>("threads").value_or(1)}};
  if (!get("map").empty()) options.engine.map = std::make_shared<Building>(ReadMapFile(get("map")));
  const ImageEngine engine(options);
  for (const MissingModel& model : engine.missing_models())
    Fail(kNotFound, "{}: {}", model.name, model.cause);
  return new placegraph_session{Session(engine, request.Get<bool>("live").value_or(true))};
}

}  // namespace
}  // namespace placegraph

using placegraph::Fail;
using placegraph::kBadOption;
using placegraph::OrNull;

placegraph_session* placegraph_open(const char* options) {
  return OrNull([&] { return placegraph::OpenSession(options); });
}

const char* placegraph_see(placegraph_session* session, const void* pixels, size_t size,
                           const char* encoding, int width, int height, size_t step, double t) {
  return OrNull([&] {
    if (!session || !pixels || !encoding) Fail(kBadOption, "an argument is NULL");
    placegraph::CheckTime(*session, t);
    const placegraph::Image image = placegraph::ConvertImage(
        {{static_cast<const char*>(pixels), size}, encoding, width, height, step});
    return (session->reply = session->session.See(image, t)).c_str();
  });
}

const char* placegraph_ask(placegraph_session* session, const char* request, double t) {
  return OrNull([&] {
    if (!session || !request) Fail(kBadOption, "an argument is NULL");
    return (session->reply = session->session.Ask(request, t)).c_str();
  });
}

const char* placegraph_error() { return placegraph::last_error.c_str(); }

void placegraph_close(placegraph_session* session) { delete session; }
// NOLINTEND(readability-identifier-naming)
