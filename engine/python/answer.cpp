#include <nlohmann/json.hpp>

#include "engine/python/bindings.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {

// For pickling, since the JSON of `--json` is rounded.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer::Candidate, scene, score, probability)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer::Level, name, probability)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer::Reading, name, object)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignMeaning::Term, letters, identifier, prefix, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SignMeaning, sign, direction, text, words, confidence, bearing,
                                   status, is_here, is_ambiguous, variant, detail, place, subject,
                                   topics, terms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer::Contribution, object, for_scene, against_runner_up)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer::Event, entered, sign, room, is_drop)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer::Guidance, direction, next, arrived, sentence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Pose, x, y, z, yaw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, scene, lambda, confidence, confident, ranking, levels,
                                   ignored, read_as, directions, evidence, events, room_confidence,
                                   building, language)

namespace python {
namespace {

py::object ToPython(const SignMeaning& way, const std::string& language) {
  return RecordClass("Direction")(way.sign, TextOrNone(way.direction), TextOrNone(way.text),
                                  TextOrNone(way.words), ToText(way, language), ToText(way.status),
                                  way.beside);
}

py::object ToPython(const Answer::Event& event, const std::string& language) {
  return RecordClass("Event")(TextOrNone(event.entered),
                              event.entered.empty() ? ToPython(event.sign, language) : py::none(),
                              ToText(event, language), TextOrNone(event.room), event.is_drop);
}

py::object ToPython(const Answer::Candidate& place) {
  return RecordClass("Candidate")(place.scene, place.score, place.probability);
}

py::object ToPython(const Answer::Level& level) {
  return RecordClass("Level")(level.name, level.probability);
}

py::object ToPython(const Answer::Reading& reading) {
  return RecordClass("Reading")(reading.name, reading.object);
}

py::object ToPython(const Answer::Contribution& part) {
  return RecordClass("Contribution")(part.object, part.for_scene, part.against_runner_up);
}

py::object ToPython(const Answer::Guidance& guidance) {
  return RecordClass("Guidance")(TextOrNone(guidance.direction), TextOrNone(guidance.next),
                                 guidance.arrived, TextOrNone(guidance.sentence),
                                 python::ToPython(guidance.pose));
}

// Lists become Python objects only when they are asked for, which keeps a query cheap.
template <auto kMember>
py::list ListIn(const Answer& answer) {
  return ListOf(answer.*kMember, [](const auto& item) { return ToPython(item); });
}

template <auto kMember>
py::list WordedListIn(const Answer& answer) {
  return ListOf(answer.*kMember, [&](const auto& item) { return ToPython(item, answer.language); });
}

using Pickled = std::tuple<std::string, std::optional<std::string>, std::optional<double>>;

Pickled Pickle(const Answer& answer) {
  nlohmann::json json = answer;
  if (answer.guidance) json["guidance"] = *answer.guidance;
  if (answer.guidance && answer.guidance->pose) json["pose"] = *answer.guidance->pose;
  return {json.dump(), answer.room, answer.t};
}

Answer Unpickle(const Pickled& state) {
  const auto json = nlohmann::json::parse(std::get<0>(state));
  auto answer = json.get<Answer>();
  if (json.contains("guidance")) answer.guidance = json["guidance"].get<Answer::Guidance>();
  if (answer.guidance && json.contains("pose")) answer.guidance->pose = json["pose"].get<Pose>();
  std::tie(std::ignore, answer.room, answer.t) = state;
  return answer;
}

}  // namespace

void BindAnswer(py::module_& module) {
  py::class_<Answer>(module, "Answer", "What place this is, how sure that is, and why.")
      .def_property_readonly("scene", [](const Answer& self) { return TextOrNone(self.scene); })
      .def_readonly("lambda_", &Answer::lambda)
      .def_readonly("confidence", &Answer::confidence)
      .def_readonly("confident", &Answer::confident)
      .def_property_readonly("room",
                             [](const Answer& self) { return TextOrNone(self.room.value_or("")); })
      .def_readonly("room_confidence", &Answer::room_confidence)
      .def_property_readonly("building",
                             [](const Answer& self) { return TextOrNone(self.building); })
      .def_property_readonly(
          "guidance",
          [](const Answer& self) { return self.guidance ? ToPython(*self.guidance) : py::none(); })
      .def_readonly("t", &Answer::t)
      .def_readonly("ignored", &Answer::ignored)
      .def_property_readonly("ranking", ListIn<&Answer::ranking>)
      .def_property_readonly("levels", ListIn<&Answer::levels>)
      .def_property_readonly("read_as", ListIn<&Answer::read_as>)
      .def_property_readonly("directions", WordedListIn<&Answer::directions>)
      .def_property_readonly("evidence", ListIn<&Answer::evidence>)
      .def_property_readonly("events", WordedListIn<&Answer::events>)
      .def("to_json", [](const Answer& self) { return ToJson(self); })
      .def("to_dict",
           [](const Answer& self) {
             return py::module_::import("json").attr("loads")(ToJson(self));
           })
      .def(py::pickle(&Pickle, &Unpickle))
      .def("__str__", [](const Answer& self) { return ToText(self); })
      .def("__repr__", [](const Answer& self) { return "<Answer: " + ToText(self) + ">"; });
  module.def("to_speech", [](const Answer& answer, const py::list& records, bool only_events,
                             const std::string& find, bool all_words) {
    if (only_events && answer.guidance) return answer.guidance->sentence;
    std::vector<Sign> signs;
    for (const py::handle record : records) signs.push_back(ToSign(record));
    return ToSpeech(only_events ? EventsToMessages(answer, {find, all_words})
                                : ToMessages(answer, signs, {find, all_words}),
                    answer.language);
  });
}

}  // namespace python
}  // namespace placegraph
