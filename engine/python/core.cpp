// placegraph._core: all that needs no OpenCV. The package around it has the defaults and the docs.
#include <optional>
#include <tuple>
#include <vector>

#include "engine/python/bindings.hpp"
#include "graph/names/labels.hpp"
#include "ingest/ros/message_reader.hpp"
#include "placegraph/evaluate.hpp"
#include "placegraph/guide.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/writer.hpp"

namespace placegraph::python {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;
using OptionalText = std::optional<std::string>;
using OptionalPath = std::optional<fs::path>;

using python::ToPython;

py::object ToPython(const Scores& scores) {
  return RecordClass("Scores")(scores.precision, scores.recall, scores.f1, scores.accuracy);
}

py::object ToPython(const Evaluation& all) {
  py::dict labels, matrix;
  for (const LabelScores& one : all.labels) {
    labels[py::str(one.label)] =
        RecordClass("LabelScores")(one.support, one.predicted, one.correct, ToPython(one.scores));
  }
  for (const Confusion& cell : all.matrix) {
    const std::string predicted = cell.predicted ? all.labels[*cell.predicted].label : "";
    matrix[py::make_tuple(all.labels[cell.truth].label, TextOrNone(predicted))] = cell.count;
  }
  const py::list bins = ListOf(all.reliability, [](const ReliabilityBin& bin) {
    return RecordClass("ReliabilityBin")(bin.records, bin.confidence, bin.accuracy);
  });
  return RecordClass("Evaluation")(
      all.records, all.correct, all.unanswered, all.accuracy, all.top3_accuracy, labels,
      ToPython(all.macro), ToPython(all.weighted), matrix, bins, all.calibration_error,
      all.confident_share, all.confident_accuracy,
      py::make_tuple(all.accuracy_interval.low, all.accuracy_interval.high), all.fitted_on);
}

py::object ToPython(const Comparison& both) {
  const Interval interval = both.difference_interval;
  return RecordClass("Comparison")(ToPython(both.first), ToPython(both.second), both.only_first,
                                   both.only_second, both.difference,
                                   py::make_tuple(interval.low, interval.high), both.p_value);
}

py::object ToPython(const Observation& observation) {
  return RecordClass("Observation")(ToPython(observation.objects), TextOrNone(observation.scene),
                                    TextOrNone(observation.id), observation.t,
                                    ToPython(observation.signs), ToPython(observation.looks),
                                    ToPython(observation.views), ToPython(observation.pose));
}

// Opens a writer, makes one change and commits it.
template <typename Change>
py::object Write(const fs::path& graph, GraphWriter::Mode mode, py::handle progress,
                 Change change) {
  const WriteSummary done = WithoutGil([&] {
    GraphWriter writer(graph, mode, ToProgress(progress));
    change(writer);
    return writer.Commit();
  });
  // The reader has warned of the rest.
  for (const Skipped& skipped : done.skipped) {
    if (skipped.what == "look") Warn(ToText(skipped));
  }
  return RecordClass("WriteSummary")(done.added, done.replaced, done.already_stored, done.forgotten,
                                     done.kept, done.files, done.images, done.scenes, done.objects);
}

// A query and an update keep the GIL: they take less time than getting it back can, and it guards
// the tracker.
void BindEngine(py::module_& module) {
  py::class_<Engine>(module, "Engine")
      .def(py::init([](py::handle settings) {
        const EngineOptions options = ToEngineOptions(settings);
        return WithoutGil([&] { return Engine(options); });
      }))
      .def("query",
           [](const Engine& self, const py::tuple& evidence, int top, bool explain) {
             return self.Query(ToFrame(evidence), {top, explain});
           })
      .def("suggest", &Engine::Suggest, py::call_guard<py::gil_scoped_release>())
      .def("scenes", &Engine::Scenes);
  py::class_<Tracker>(module, "Tracker")
      .def(py::init<Engine, double>())
      .def("update", [](Tracker& self, const py::tuple& evidence,
                        int top) { return self.Update(ToFrame(evidence), {top}); })
      .def("accepts", &Tracker::Accepts)
      .def("room", &Tracker::Room)
      .def("guide",
           [](Tracker& self, const std::string& to, const std::string& from,
              const std::vector<std::string>& avoid) {
             StartGuidance(self, {to, from, avoid});
           })
      .def("stop_guiding", StopGuidance)
      .def("reset", &Tracker::Reset);
}

void BindReading(py::module_& module) {
  module.def("read", [](const Paths& paths, py::handle read) {
    const ReadOptions options = ToReadOptions(read);
    const Progress check_signals = ToProgress(Py_None);
    std::vector<Observation> all;
    WithoutGil([&] {
      ReadObservations(paths, options, [&](Record& record) {
        all.push_back(std::move(record.observation));
        if (all.size() % 4096 == 0) check_signals("reading", all.size(), 0);
      });
    });
    return ListOf(all, [](const Observation& observation) { return ToPython(observation); });
  });
  py::class_<MessageReader>(module, "MessageReader")
      .def(py::init([](py::handle read) { return MessageReader(ToReadOptions(read)); }))
      .def("read", [](MessageReader& self,
                      std::string json) { return ToPython(self.Read(std::move(json))); })
      .def("add_poses", &MessageReader::AddPoses)
      .def("pose", [](const MessageReader& self, double t) { return ToPython(self.PoseAt(t)); });
  module.def("check_min_score", CheckMinScore);
  module.def("read_labels",
             [](const fs::path& labels) { return ReadLabels(labels.string()).names; });
  module.def("evaluate",
             [](const Engine& engine, const Paths& paths, py::handle read, py::handle progress) {
               const EvaluateOptions options = {ToReadOptions(read), ToProgress(progress)};
               return ToPython(WithoutGil([&] { return Evaluate(engine, paths, options); }));
             });
  module.def("compare", [](const Engine& first, const Engine& second, const Paths& paths,
                           py::handle read, py::handle progress) {
    const EvaluateOptions options = {ToReadOptions(read), ToProgress(progress)};
    return ToPython(WithoutGil([&] { return Compare(first, second, paths, options); }));
  });
  module.def("compare_with_predictions", [](const Engine& engine, const fs::path& predictions,
                                            const Paths& paths, py::handle read,
                                            py::handle progress) {
    const EvaluateOptions options = {ToReadOptions(read), ToProgress(progress)};
    return ToPython(
        WithoutGil([&] { return CompareWithPredictions(engine, predictions, paths, options); }));
  });
  module.def("cross_validate", [](py::handle settings, const Paths& paths, int folds, uint64_t seed,
                                  py::handle read, py::handle progress) {
    const EvaluateOptions options = {ToReadOptions(read), ToProgress(progress)};
    const EngineOptions engine = ToEngineOptions(settings);
    return ToPython(WithoutGil([&] {
      return CrossValidate(engine, paths, {folds, seed}, options);
    }));
  });
}

void BindWriting(py::module_& module) {
  using enum GraphWriter::Mode;
  module.def("ingest", [](const fs::path& graph, const Paths& paths, const py::list& records,
                          const std::string& source, bool replace, bool add, py::handle read,
                          py::handle progress, const OptionalText& base, const Paths& aliases,
                          const OptionalPath& priors, const OptionalText& credit,
                          std::optional<int> min_images, std::optional<double> effort,
                          const Paths& stated) {
    const ReadOptions options = ToReadOptions(read);
    const IfChanged if_changed = replace ? IfChanged::kReplace
                                 : add   ? IfChanged::kAdd
                                         : IfChanged::kRefuse;
    std::vector<Observation> observations;
    for (const py::handle record : records) {
      auto [id, scene, evidence] = record.cast<std::tuple<std::string, std::string, py::tuple>>();
      Frame frame = ToFrame(evidence);
      observations.push_back({std::move(id), std::move(scene), std::move(frame.objects), frame.t,
                              std::move(frame.signs), std::move(frame.looks),
                              std::move(frame.views)});
    }
    return Write(graph, kCreateIfMissing, progress, [&](GraphWriter& writer) {
      writer.Configure(
          {base, aliases, priors, credit, min_images, effort, stated, options.encoding});
      if (!paths.empty()) writer.AddFiles(paths, options, source, if_changed);
      writer.Add(observations, source, if_changed);
    });
  });
  module.def("merge", [](const fs::path& graph, const Paths& others, py::handle progress) {
    return Write(graph, kCreateIfMissing, progress, [&](GraphWriter& writer) {
      for (const fs::path& other : others) writer.Merge(other);
    });
  });
  module.def("forget", [](const fs::path& graph, const OptionalText& id, const OptionalText& scene,
                          const OptionalText& source, py::handle progress) {
    return Write(graph, kMustExist, progress, [&](GraphWriter& writer) {
      writer.Forget({id, scene, source});
    });
  });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  TranslateErrors();
  module.attr("VERSION") = PLACEGRAPH_VERSION;
  module.attr("MIN_SCORE") = ReadOptions().min_score;
  module.attr("USUAL_FRAME_RATE") = Tracker::kUsualFrameRate;
  BindAnswer(module);
  BindEngine(module);
  BindExplorer(module);
  BindMaps(module);
  BindReading(module);
  BindWriting(module);
}

}  // namespace placegraph::python
