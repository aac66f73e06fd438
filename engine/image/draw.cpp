#include "placegraph/draw.hpp"

#include "engine/image/canvas.hpp"

namespace placegraph {

std::string Caption(const Sign& sign) {
  std::string caption = sign.label == "number" ? sign.text : sign.label;
  if (sign.label != "number" && !sign.text.empty()) caption += ' ' + sign.text;
  return sign.direction.empty() ? caption : caption + " -> " + sign.direction;
}

std::string DrawSigns(const ImageView& image, std::span<const Sign> signs) {
  Canvas canvas(image);
  canvas.MarkSigns(signs);
  return canvas.Jpeg();
}

}  // namespace placegraph
