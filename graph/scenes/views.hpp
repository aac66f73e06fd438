#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "placegraph/frame.hpp"

namespace placegraph {

class ByteReader;
class ByteWriter;

// A room view tells one room from another of its kind. A frame view tells what the image is of, and
// a part view what is in a ninth of it; those come row by row.
inline constexpr std::string_view kLargeRoomView = "siglip2-base-224/room",
                                  kLargeFrameView = "siglip2-base-224/frame",
                                  kLargePartView = "siglip2-base-224/part",
                                  kSmallRoomView = "builtin-1/room",
                                  kSmallFrameView = "builtin-2/frame";

struct ViewKind {
  std::string_view model;
  size_t length = 0;
  size_t most_in_room = 0;  // 0 if a map keeps none.
  bool teaches = false;     // Whether a graph keeps it.
};

// Throws kBadInput for a model that is not one of ours.
const ViewKind& ViewKindOf(std::string_view model);

// Throws kBadInput unless each is as an ImageEngine makes it.
void CheckViews(std::span<const View> views);

// The first of that model, or null.
const View* FindView(std::span<const View> views, std::string_view model);

float Dot(std::span<const float> a, std::span<const float> b);

// As a graph stores them.
void WriteViews(std::span<const View> views, ByteWriter& out);
std::vector<View> ReadViews(ByteReader& in);

}  // namespace placegraph
