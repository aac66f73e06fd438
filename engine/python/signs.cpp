// placegraph._signs: all that needs OpenCV.
#include "placegraph/signs.hpp"

#include <opencv2/core/utility.hpp>
#include <optional>
#include <vector>

#include "engine/python/convert.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/bag.hpp"
#include "placegraph/see.hpp"
#include "placegraph/speech.hpp"
#include "placegraph/video.hpp"

namespace placegraph::python {
namespace {

// Borrows an array through the buffer protocol, which works with every version of NumPy. The
// result must be destroyed with the GIL held.
Image Borrow(const py::object& image, bool bgr) {
  if (py::isinstance<Image>(image)) return image.cast<Image>();
  const auto owner = std::make_shared<py::buffer_info>(py::buffer(image).request());
  const py::buffer_info& array = *owner;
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
  return {view, owner};
}

py::object ToRecord(const Frame& frame) {
  return RecordClass("Frame")(ToPython(frame.objects), ToPython(frame.signs), ToPython(frame.looks),
                              frame.t, ToPython(frame.views), ToPython(frame.pose),
                              frame.has_moved);
}

py::object ToRecord(const Sight& sight, const SpeechOptions& speech = {}) {
  const py::list detections =
      ListOf(sight.detections.value_or(std::vector<Detection>()), [](const Detection& found) {
        return RecordClass("Detection")(found.name, found.score, ToPython(found.box));
      });
  const py::object sought =
      sight.sought ? RecordClass("Sought")(sight.sought->name, sight.sought->chance,
                                           TextOrNone(sight.sought->bearing),
                                           sight.sought->is_described, sight.sought->is_news)
                   : py::none();
  return RecordClass("Sight")(
      sight.answer, ToPython(sight.signs), detections, ToPython(sight.looks), sight.models,
      sight.detections_age, ToSpeech(sight, speech), ToJson(sight), ToRecord(sight.frame), sought,
      TextOrNone(sight.aim), ToSpeech(EventsToMessages(sight, speech), sight.answer.language));
}

using std::filesystem::path;

ModelOptions ToModelOptions(const path& folder, bool download) {
  const auto notify = [](const std::string& message) {
    const py::gil_scoped_acquire held;
    py::print(DecodedText(message), py::arg("file") = py::module_::import("sys").attr("stderr"));
  };
  return {folder, download, notify, ToProgress(Py_None)};
}

SignOptions ToSignOptions(py::handle settings) {
  const auto warn = [](const std::string& message) { Warn(message, /*stack_level=*/4); };
  const int threads = FieldOrEmpty<int>(settings, "threads");
  // A Python program has no other way to reach this copy of OpenCV.
  if (threads > 0) cv::setNumThreads(std::min(threads, cv::getNumberOfCPUs()));
  return {FieldOrEmpty<path>(settings, "sign_model"),
          ToMethod(settings),
          {threads, FieldOrEmpty<std::string>(settings, "device"), warn}};
}

ImageEngineOptions ToImageEngineOptions(py::handle engine, py::handle settings) {
  ImageEngineOptions options = {.engine = ToEngineOptions(engine),
                                .signs = ToSignOptions(settings),
                                .find_objects = FieldOrEmpty<bool>(settings, "find_objects"),
                                .fast = FieldOrEmpty<bool>(settings, "fast"),
                                .models = ToModelOptions(FieldOrEmpty<path>(settings, "models"),
                                                         FieldOrEmpty<bool>(settings, "download")),
                                .min_score = FieldOrEmpty<double>(settings, "min_score"),
                                .keep_views = FieldOrEmpty<bool>(settings, "keep_views")};
  options.runtime = options.signs.runtime;
  if (const auto detector = FieldOrEmpty<path>(settings, "detector"); !detector.empty())
    options.detector = {detector, FieldOrEmpty<path>(settings, "labels").string(),
                        options.min_score};
  return options;
}

void BindSources(py::module_& module) {
  const py::class_<Image> picture(module, "Picture");
  module.def("load_image", LoadImage, py::call_guard<py::gil_scoped_release>());
  module.def("decode_image", DecodeImage, py::call_guard<py::gil_scoped_release>());
  py::class_<VideoSource>(module, "Video").def("next", [](VideoSource& self) {
    const std::optional<VideoFrame> frame = WithoutGil([&] { return self.Next(); });
    if (!frame) return py::object(py::none());
    return py::object(
        py::make_tuple(frame->image, frame->stamp.value_or(frame->t), ToPython(frame->pose)));
  });
  module.def("open_video", OpenVideo);
  module.def("open_camera", OpenCamera);
  module.def("is_camera_address", IsCameraAddress);
  module.def("open_camera_at", OpenCameraAt);
  module.def("is_recording", IsRecording);
  module.def("open_bag", [](const path& bag, const std::string& topic, double rate) {
    return OpenBag({&bag, 1}, topic, rate);
  });
  module.def("convert_image", [](std::string_view data, const std::string& encoding, int width,
                                 int height, size_t step, bool is_big_endian) {
    return ConvertImage({data, encoding, width, height, step, is_big_endian});
  });
}

void BindImageEngine(py::module_& module) {
  py::class_<ImageEngine>(module, "ImageEngine")
      .def(py::init([](py::handle engine, py::handle settings) {
        const ImageEngineOptions options = ToImageEngineOptions(engine, settings);
        return WithoutGil([&] { return ImageEngine(options); });
      }))
      .def("missing_models",
           [](const ImageEngine& self) {
             return ListOf(self.missing_models(), [](const MissingModel& model) {
               return DecodedText(
                   fmt::format("without {} ({}), {}", model.name, model.cause, model.loss));
             });
           })
      .def("see", [](const ImageEngine& self, const py::object& image, bool bgr,
                     const py::tuple& evidence, int top, bool explain, const std::string& find) {
        const Frame given = ToFrame(evidence);
        const Image view = Borrow(image, bgr);
        const auto see = [&] {
          Sight sight = self.See(view, given, {top, explain});
          self.Seek(find, sight);
          return sight;
        };
        return ToRecord(WithoutGil(see), {find});
      });
  py::class_<ImageTracker>(module, "ImageTracker")
      .def(py::init([](const ImageEngine& engine, double rate, bool live, const std::string& find) {
        return ImageTracker(engine, {rate, live, find});
      }))
      .def("update",
           [](ImageTracker& self, const py::object& image, bool bgr, const py::tuple& evidence,
              int top) {
             const Frame given = ToFrame(evidence);
             const Image view = Borrow(image, bgr);
             return ToRecord(WithoutGil([&] { return self.Update(view, given.t, given, {top}); }));
           })
      .def("tracker", &ImageTracker::tracker, py::return_value_policy::reference_internal)
      .def("reset", &ImageTracker::Reset);
}

}  // namespace

PYBIND11_MODULE(_signs, module) {
  TranslateErrors();
  BindSources(module);
  BindImageEngine(module);
  module.def("embed_thing",
             [](const std::string& words, const std::optional<path>& models, bool download) {
               return WithoutGil([&] {
                 return EmbedThing(words, ToModelOptions(models.value_or(""), download));
               });
             });
  py::class_<SignReader>(module, "SignReader")
      .def(py::init([](py::handle settings) {
        const SignOptions options = ToSignOptions(settings);
        return WithoutGil([&] { return SignReader(options); });
      }))
      .def("classify",
           [](const SignReader& self, const py::object& crop, bool bgr, bool glyph) {
             const Image view = Borrow(crop, bgr);
             const Classification best =
                 WithoutGil([&] { return glyph ? self.ClassifyGlyph(view) : self.Classify(view); });
             return RecordClass("Classification")(best.label, best.confidence);
           })
      .def("read", [](const SignReader& self, const py::object& frame, bool bgr) {
        const Image view = Borrow(frame, bgr);
        return ToPython(WithoutGil([&] { return self.Read(view); }));
      });
}

}  // namespace placegraph::python
