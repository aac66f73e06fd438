#include "placegraph/draw.hpp"

#include "engine/image/canvas.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {

std::string Caption(const Sign& sign) {
  std::string caption;
  for (const std::string& part :
       {IsPictogram(sign.label) || sign.label == "arrow" ? sign.label : "", sign.text,
        sign.words.empty() ? "" : '"' + sign.words + '"',
        std::string(sign.has_unread ? "(unread)" : ""),
        std::string(sign.is_crossed_out ? "(crossed out)" : "")}) {
    if (!part.empty()) caption += (caption.empty() ? "" : " ") + part;
  }
  return sign.direction.empty() ? caption : caption + " -> " + sign.direction;
}

std::string DrawSigns(const ImageView& image, std::span<const Sign> signs) {
  Canvas canvas(image);
  canvas.MarkSigns(signs);
  return canvas.Jpeg();
}

}  // namespace placegraph
