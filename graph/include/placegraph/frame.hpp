#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "placegraph/pose.hpp"

namespace placegraph {

// One kind of thing in view. A name may occur more than once in a list; the counts add up.
struct Object {
  std::string name;    // In any spelling. "sign:exit#3@left" is a way to type a Sign.
  uint32_t count = 1;  // 0 means that it is not there.
  float score = 1;     // The detector's confidence, from 0 to 1.

  bool operator==(const Object&) const = default;
};

// In pixels, from the image's top left corner.
struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Box&) const = default;
};

// Without an arrow it says "here", and is evidence for the place. With one it says "that way".
struct Sign {
  using Box = placegraph::Box;

  std::string label;  // A pictogram such as "exit", or "number", "words", or "arrow" for one alone.
  double confidence = 1;
  Box box;
  std::string text;        // Its number or identifier, such as "210". May be empty.
  std::string direction;   // Where it points: "up", "up_right" and so on. Empty without an arrow.
  std::string bearing;     // Where it hangs in the image: "left", "ahead" or "right". May be empty.
  std::string words;       // The rest of its writing. May be empty.
  bool may_point = false;  // It may have an arrow that was not read, so it is no evidence either.
  int block = 0;  // A frame's signs with one number above 0 are one message, in reading order.
  bool is_crossed_out = false;
  bool has_unread = false;  // It has writing that cannot be read, besides any `words`.

  bool operator==(const Sign&) const = default;
};

// How much the whole image looks like a scene, by a scene classifier.
struct Look {
  std::string scene;      // In any spelling.
  float probability = 1;  // An image's add up to at most 1.

  bool operator==(const Look&) const = default;
};

// An image, or a part of it, as a model's numbers. Only views by one model can be compared.
struct View {
  std::string model;
  std::vector<float> values;
  double age = 0;  // In a stream: the seconds since its image, if a slow model made it.

  bool operator==(const View&) const = default;
};

// The evidence of one moment.
struct Frame {
  std::vector<Object> objects;
  std::vector<Sign> signs;
  std::vector<Look> looks;
  std::optional<double> t;  // Seconds; used only by tracking.
  std::vector<View> views;  // As a Sight has them. Maps and taught scenes go by these.
  std::optional<Pose> pose;
  // Whether the camera has left its spot, and not just turned on it, as far as its images tell.
  std::optional<bool> has_moved;

  bool operator==(const Frame&) const = default;
};

}  // namespace placegraph
