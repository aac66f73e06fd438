#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "graph/base/progress.hpp"
#include "graph/scenes/limits.hpp"
#include "placegraph/placegraph.hpp"

// What both modules need to hand results and errors to Python.
namespace placegraph::python {

namespace py = pybind11;

// A class of placegraph/_records.py. Its fields are in the order of the C++ struct's.
inline py::object RecordClass(const char* name) {
  return py::module_::import("placegraph._records").attr(name);
}

// File names in messages need not be UTF-8.
inline py::str DecodedText(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "backslashreplace");
}

inline void Warn(const std::string& message, int stack_level = 2) {
  const py::gil_scoped_acquire held;
  py::module_::import("warnings").attr("warn")(DecodedText(message), py::none(), stack_level);
}

// C++ says "none" with an empty string.
inline py::object TextOrNone(const std::string& text) {
  if (text.empty()) return py::none();
  return py::str(text);
}

template <typename Items, typename Convert>
py::list ListOf(const Items& items, const Convert& convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

inline py::tuple ToPython(const Box& box) {
  return py::make_tuple(box.x, box.y, box.width, box.height);
}

inline py::list ToPython(const std::vector<Object>& objects) {
  return ListOf(objects, [record = RecordClass("Object")](const Object& object) {
    return record(object.name, object.count, object.score);
  });
}

inline py::list ToPython(const std::vector<Sign>& signs) {
  return ListOf(signs, [](const Sign& sign) {
    return RecordClass("Sign")(sign.label, sign.confidence, ToPython(sign.box),
                               TextOrNone(sign.text), TextOrNone(sign.direction), sign.bearing,
                               TextOrNone(sign.words), sign.may_point, sign.block,
                               sign.is_crossed_out, sign.has_unread);
  });
}

inline py::dict ToPython(const std::vector<Look>& looks) {
  py::dict scenes;
  for (const Look& look : looks) scenes[py::str(look.scene)] = look.probability;
  return scenes;
}

inline py::list ToPython(const std::vector<View>& views) {
  return ListOf(views, [](const View& view) {
    return RecordClass("View")(view.model, view.values, view.age);
  });
}

inline py::object ToPython(const std::optional<Pose>& pose) {
  return pose ? RecordClass("Pose")(pose->x, pose->y, pose->z, pose->yaw) : py::none();
}

inline Sign ToSign(py::handle sign) {
  const auto text = [&](const char* name) {
    return sign.attr(name).cast<std::optional<std::string>>().value_or("");
  };
  const auto [x, y, width, height] = sign.attr("box").cast<std::array<int, 4>>();
  return {text("label"),
          sign.attr("confidence").cast<double>(),
          {x, y, width, height},
          text("text"),
          text("direction"),
          text("bearing"),
          text("words"),
          sign.attr("may_point").cast<bool>(),
          sign.attr("block").cast<int>(),
          sign.attr("crossed_out").cast<bool>(),
          sign.attr("unread").cast<bool>()};
}

// From what _arguments.evidence() gives.
inline Frame ToFrame(const py::tuple& evidence) {
  const auto min_score = evidence[5].cast<double>();
  CheckMinScore(min_score);
  Frame frame;
  for (const py::handle triple : evidence[0]) {
    auto [name, count, score] = triple.cast<std::tuple<std::string, uint32_t, float>>();
    if (!IsTooFaint(score, min_score)) frame.objects.push_back({std::move(name), count, score});
  }
  for (const py::handle sign : evidence[1]) frame.signs.push_back(ToSign(sign));
  std::erase_if(frame.signs,
                [&](const Sign& sign) { return IsTooFaint(sign.confidence, min_score); });
  for (const py::handle look : evidence[2]) {
    auto [scene, probability] = look.cast<std::pair<std::string, float>>();
    frame.looks.push_back({std::move(scene), probability});
  }
  frame.t = evidence[3].cast<std::optional<double>>();
  for (const py::handle view : evidence[4])
    frame.views.push_back({view.attr("model").cast<std::string>(),
                           view.attr("values").cast<std::vector<float>>(),
                           view.attr("age").cast<double>()});
  if (const auto pose = evidence[6].cast<std::optional<std::array<double, 4>>>())
    frame.pose = {(*pose)[0], (*pose)[1], (*pose)[2], (*pose)[3]};
  frame.has_moved = evidence[7].cast<std::optional<bool>>();
  return frame;
}

// Options come from the package's dataclasses, by the names of their fields.
template <typename Value>
Value FieldOrEmpty(py::handle record, const char* name) {
  const py::object field = record.attr(name);
  return field.is_none() ? Value() : field.cast<Value>();
}

inline Method ToMethod(py::handle settings) {
  return FieldOrEmpty<bool>(settings, "paper") ? Method::kPaper : Method::kLearned;
}

inline EngineOptions ToEngineOptions(py::handle settings) {
  const auto* map = FieldOrEmpty<const Building*>(settings, "building");
  return {.graph = FieldOrEmpty<std::filesystem::path>(settings, "graph"),
          .method = ToMethod(settings),
          .sensor = FieldOrEmpty<std::filesystem::path>(settings, "sensor").string(),
          .sensor_labels = FieldOrEmpty<std::vector<std::string>>(settings, "labels"),
          .scenes = FieldOrEmpty<std::vector<std::string>>(settings, "scenes"),
          .aliases = FieldOrEmpty<std::vector<std::filesystem::path>>(settings, "aliases"),
          .map = map ? std::make_shared<Building>(*map) : nullptr,
          .building = FieldOrEmpty<std::string>(settings, "building_kind"),
          .language = FieldOrEmpty<std::string>(settings, "language")};
}

// Also lets Ctrl-C interrupt a long call. The caller keeps `listener` alive.
inline Progress ToProgress(py::handle listener) {
  return [listener](std::string_view stage, uint64_t done, uint64_t total) {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!listener.is_none()) listener(stage, done, total);
  };
}

// Lets other Python threads run meanwhile. `work` must touch no Python object.
template <typename Work>
auto WithoutGil(Work work) {
  const py::gil_scoped_release released;
  return work();
}

inline void TranslateErrors() {
  // In the order of Error::Kind.
  static constexpr std::array kKinds = {"bad_input", "bad_option", "not_found",
                                        "damaged",   "busy",       "system"};
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      const py::object type = RecordClass("Error");
      const char* kind = kKinds.at(static_cast<size_t>(error.kind()));
      PyErr_SetObject(type.ptr(), type(DecodedText(error.what()), kind).ptr());
    }
  });
}

}  // namespace placegraph::python
