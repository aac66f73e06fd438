#include "graph/scenes/views.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "graph/base/bytes.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

constexpr auto kViewKinds = std::to_array<ViewKind>({{kLargeRoomView, 2704, 32},
                                                     {kLargeFrameView, 768, 0, true},
                                                     {kLargePartView, 768, 96},
                                                     {kSmallRoomView, 256, 32},
                                                     {kSmallFrameView, 768, 0, true}});
constexpr size_t kMaxViews = 64;  // Of one frame.

}  // namespace

const ViewKind& ViewKindOf(std::string_view model) {
  const auto* kind = std::ranges::find(kViewKinds, model, &ViewKind::model);
  if (kind == kViewKinds.end())
    Fail(kBadInput, "a view is by the model \"{}\", which this release lacks", Printable(model));
  return *kind;
}

void CheckViews(std::span<const View> views) {
  if (views.size() > kMaxViews) Fail(kBadInput, "a frame has at most {} views", kMaxViews);
  const auto is_in_range = [](float value) { return std::abs(value) <= 1; };
  for (const auto& [model, values, age] : views) {
    if (!(age >= 0)) Fail(kBadInput, "a view's age must be 0 or more");
    const size_t length = ViewKindOf(model).length;
    if (values.size() != length || !std::ranges::all_of(values, is_in_range))
      Fail(kBadInput, "a view by {} must be the {} numbers that a sight has", model, length);
  }
}

const View* FindView(std::span<const View> views, std::string_view model) {
  const auto found = std::ranges::find(views, model, &View::model);
  return found == views.end() ? nullptr : &*found;
}

float Dot(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.F);
}

void WriteViews(std::span<const View> views, ByteWriter& out) {
  out.Number(views.size());
  for (const View& view : views) {
    out.Text(view.model);
    out.Floats(view.values);
  }
}

std::vector<View> ReadViews(ByteReader& in) {
  std::vector<View> views(in.Length(kMaxViews));
  for (View& view : views) {
    view.model = in.Text();
    in.Floats(view.values, ViewKindOf(view.model).length);
  }
  CheckViews(views);
  return views;
}

}  // namespace placegraph
