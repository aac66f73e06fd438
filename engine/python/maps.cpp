// These keep the GIL, which guards the building.
#include <pybind11/functional.h>

#include "engine/python/bindings.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/ways.hpp"
#include "placegraph/map.hpp"

namespace placegraph::python {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

MapEditor::Frames FramesOf(const py::iterable& evidence) {
  return [next = std::make_shared<py::iterator>(py::iter(evidence))]() -> std::optional<Frame> {
    if (*next == py::iterator::sentinel()) return std::nullopt;
    Frame frame = ToFrame((**next).cast<py::tuple>());
    ++*next;
    return frame;
  };
}

void BindBuilding(py::module_& module) {
  py::class_<Building>(module, "Building")
      .def(py::init<>())
      .def("copy", [](const Building& self) { return self; })
      .def("to_json", [](const Building& self) { return ToJson(self); })
      .def(py::pickle([](const Building& self) { return py::make_tuple(ToJson(self)); },
                      [](const py::tuple& state) {
                        return MapFromJson(state[0].cast<std::string>(), "the pickle");
                      }))
      .def("draw",
           [](const Building& self, const fs::path& path, const std::string& from,
              const std::string& to, const Names& avoid) {
             if (from.empty() && to.empty()) return DrawMap(self, path);
             const Route route = Navigator(Engine({.map = std::make_shared<Building>(self)}))
                                     .FindRoute(from, to, avoid);
             DrawMap(self, path, &route);
           })
      .def("export", ExportMap)
      .def("diff", Diff)
      .def("label", [](const Building& self, const fs::path& scene_graph, const fs::path& copy) {
        return LabelSceneGraph(self, scene_graph, copy);
      });
  module.def("read_map", [](const fs::path& path, py::handle read) {
    return Building(*ReadMap(path, ToReadOptions(read)));
  });
  // `change` gets a copy, which it may keep, and returns the building to store.
  module.def("change_map", [](const fs::path& path, py::handle change) {
    WithoutGil([&] {
      ChangeMap(path, [&](Building& building) {
        const py::gil_scoped_acquire held;
        building = change(Building(building)).cast<Building>();
      });
    });
  });
}

void BindEditor(py::module_& module) {
  using enum MapEditor::Input;
  py::class_<MapEditor>(module, "MapEditor")
      .def(py::init<Building&, Engine, std::optional<double>>(), py::keep_alive<1, 2>())
      .def("add_file",
           [](MapEditor& self, const fs::path& path, py::handle read, std::optional<bool> is_walk,
              double rate) {
             self.AddFile(path, ToReadOptions(read),
                          !is_walk   ? kTold
                          : *is_walk ? kWalk
                                     : kRooms,
                          rate);
           })
      .def("add_walk", [](MapEditor& self, const py::iterable& frames,
                          double rate) { self.AddWalk(FramesOf(frames), rate); })
      .def("teach", [](MapEditor& self, const std::string& room, const py::iterable& frames,
                       const std::string& scene) { self.Teach(room, FramesOf(frames), scene); })
      .def("connect",
           [](MapEditor& self, const std::string& from, const std::string& to,
              std::optional<double> distance, const std::string& via, const std::string& kind,
              bool is_one_way, std::optional<double> seconds) {
             self.Connect(from, to, distance, via,
                          {kind.empty() ? std::nullopt : std::optional(WayKindNamed(kind)),
                           is_one_way, seconds});
           })
      .def("add_published", &MapEditor::Import)
      .def("close", &MapEditor::Close)
      .def("open", &MapEditor::Open)
      .def("set_level", &MapEditor::SetLevel)
      .def("rename", &MapEditor::Rename)
      .def("join", &MapEditor::Join)
      .def("forget", &MapEditor::Forget);
}

py::object ToRecord(const Search::Place& place) {
  return RecordClass("Place")(place.room, TextOrNone(place.scene), place.probability, place.reason,
                              place.distance, place.is_reachable, ToPython(place.pose));
}

py::object ToRecord(const Route& route) {
  const py::list steps = ListOf(route.steps, [](const Route::Step& step) {
    return RecordClass("Step")(step.room, step.distance, TextOrNone(step.via), NameOf(step.kind),
                               TextOrNone(step.id), ToPython(step.pose), TextOrNone(step.way_id),
                               TextOrNone(step.signposted));
  });
  return RecordClass("Route")(route.is_found, route.room, steps, route.distance, route.sentences,
                              route.may_have_steps);
}

}  // namespace

void BindMaps(py::module_& module) {
  BindBuilding(module);
  BindEditor(module);
  py::class_<Navigator>(module, "Navigator")
      .def(py::init<Engine, Navigator::EmbedWords>())
      .def("where",
           [](const Navigator& self, const std::string& object, const std::string& from,
              const Names& searched, const Names& avoid, size_t top, std::optional<double> now) {
             return ListOf(self.Where(object, {from, searched, avoid, top, now}).rooms,
                           [](const auto& place) { return ToRecord(place); });
           })
      .def("route", [](const Navigator& self, const std::string& from, const std::string& to,
                       const Names& avoid) { return ToRecord(self.FindRoute(from, to, avoid)); });
}

}  // namespace placegraph::python
