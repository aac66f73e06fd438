// placegraph._signs: all that needs OpenCV.
#include "placegraph/signs.hpp"

#include <optional>
#include <vector>

#include "engine/python/convert.hpp"
#include "graph/fail.hpp"
#include "placegraph/speech.hpp"

namespace placegraph::python {
namespace {

// Through the buffer protocol, so that the module works with every version of NumPy.
template <typename Work>
auto WithImage(const py::buffer& image, bool bgr, Work work) {
  const py::buffer_info array = image.request();
  const py::ssize_t channels = array.ndim == 3 ? array.shape[2] : 1;
  if (array.format != "B" || array.ndim < 2 || array.ndim > 3 || (channels != 1 && channels != 3) ||
      !PyBuffer_IsContiguous(array.view(), 'C')) {
    Fail(kBadInput, "an image must be of uint8, and shaped (height, width) or (height, width, 3)");
  }
  if (array.size / channels > kMaxImagePixels) {
    Fail(kBadInput, "the image is past the limit of {} megapixels", kMaxImagePixels / 1'000'000);
  }
  using enum ImageView::Format;
  const ImageView::Format colour = bgr ? kBgr : kRgb;
  const ImageView view = {.pixels = static_cast<const uint8_t*>(array.ptr),
                          .width = static_cast<int>(array.shape[1]),
                          .height = static_cast<int>(array.shape[0]),
                          .format = channels == 1 ? kGrey : colour};
  return WithoutGil([&] { return work(view); });
}

py::object ToPython(const Sign& sign) {
  const Sign::Box& box = sign.box;
  return RecordClass("Sign")(
      sign.label, sign.confidence, py::make_tuple(box.x, box.y, box.width, box.height),
      TextOrNone(sign.text), TextOrNone(sign.direction), sign.bearing, ToObject(sign).name);
}

Sign ToSign(py::handle sign) {
  const auto text = [&](const char* name) {
    return sign.attr(name).cast<std::optional<std::string>>().value_or("");
  };
  const auto [x, y, width, height] = sign.attr("box").cast<std::array<int, 4>>();
  return {.label = text("label"),
          .confidence = sign.attr("confidence").cast<double>(),
          .box = {x, y, width, height},
          .text = text("text"),
          .direction = text("direction"),
          .bearing = text("bearing")};
}

}  // namespace

PYBIND11_MODULE(_signs, module) {
  TranslateErrors();
  py::class_<SignReader>(module, "SignReader")
      .def(py::init([](const std::optional<std::filesystem::path>& model, bool paper) {
        const SignOptions options = {model.value_or(""), paper ? Method::kPaper : Method::kLearned};
        return WithoutGil([&] { return SignReader(options); });
      }))
      .def("classify",
           [](const SignReader& self, const py::buffer& crop, bool bgr, bool glyph) {
             const Classification best = WithImage(crop, bgr, [&](const ImageView& view) {
               return glyph ? self.ClassifyGlyph(view) : self.Classify(view);
             });
             return RecordClass("Classification")(best.label, best.confidence);
           })
      .def("read", [](const SignReader& self, const py::buffer& frame, bool bgr) {
        return ListOf(WithImage(frame, bgr, [&](const ImageView& view) { return self.Read(view); }),
                      ToPython);
      });
  module.def("to_speech", [](const Answer& answer, const py::list& records, bool only_events) {
    std::vector<Sign> signs;
    for (const py::handle record : records) signs.push_back(ToSign(record));
    return only_events ? EventsToSpeech(answer, signs) : ToSpeech(answer, signs);
  });
}

}  // namespace placegraph::python
