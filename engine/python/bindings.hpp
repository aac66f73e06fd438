#pragma once

#include "engine/python/convert.hpp"
#include "placegraph/read.hpp"

// What the parts of placegraph._core share.
namespace placegraph::python {

void BindAnswer(py::module_& module);
void BindExplorer(py::module_& module);
void BindMaps(py::module_& module);

// The caller keeps `options` alive.
inline std::function<Frame(const std::filesystem::path&)> ToSee(py::handle options) {
  if (options.attr("photographs").is_none()) return {};
  return [options](const std::filesystem::path& path) {
    const py::gil_scoped_acquire held;
    return ToFrame(options.attr("photographs").attr("_evidence")(path));
  };
}

inline ReadOptions ToReadOptions(py::handle options) {
  return {.min_score = options.attr("min_score").cast<double>(),
          .labels = FieldOrEmpty<std::filesystem::path>(options, "labels").string(),
          .format = FieldOrEmpty<std::string>(options, "format"),
          .encoding = FieldOrEmpty<std::string>(options, "encoding"),
          .skip_bad = FieldOrEmpty<bool>(options, "skip_bad"),
          .columns = FieldOrEmpty<std::map<std::string, std::string>>(options, "columns"),
          .scene = FieldOrEmpty<std::string>(options, "scene"),
          .scene_from_folder = FieldOrEmpty<bool>(options, "scene_from_folder"),
          .scene_table = FieldOrEmpty<std::filesystem::path>(options, "scene_table"),
          .topic = FieldOrEmpty<std::string>(options, "topic"),
          .see = ToSee(options),
          .on_end = [](const ReadSummary& summary) {
            for (const Skipped& skipped : summary.skipped) {
              if (!skipped.routine) Warn(ToText(skipped));
            }
          }};
}

}  // namespace placegraph::python
