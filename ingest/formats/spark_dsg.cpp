#include "ingest/formats/spark_dsg.hpp"

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {
namespace {

constexpr double kObjectLayer = 2, kPlaceLayer = 3, kRoomLayer = 4;
constexpr uint32_t kNoLabel = UINT32_MAX;

// As a double, an id would lose its index.
uint64_t NodeId(Json item, std::string_view key) {
  const Json value = Required(item, key, "a node or edge");
  const std::string digits =
      value.type() == simdjson::dom::element_type::DOUBLE ? "" : Id(value, key);
  const auto id = ParseInteger<uint64_t>(digits);
  if (!id) {
    Fail(kBadInput, "\"{}\" must be a node's id, as a whole number that was never rounded", key);
  }
  return *id;
}

// "R(3)": a letter in the top byte, and an index below it.
std::string Symbol(uint64_t id) {
  const auto letter = static_cast<char>(id >> 56);
  if (letter < 'A' || letter > 'z') return std::to_string(id);
  return fmt::format("{}({})", letter, id << 8 >> 8);
}

// Spark-DSG writes null for a coordinate that is not a number.
std::optional<std::array<double, 3>> Position(Json attributes) {
  const auto field = Field(attributes, {"position"});
  std::array<double, 3> position = {};
  for (size_t axis = 0; axis < position.size(); ++axis) {
    if (!field || field->at(axis).get(position[axis])) return std::nullopt;
  }
  return position;
}

std::optional<uint32_t> Label(Json attributes, const std::string& node) {
  const auto field = Field(attributes, {"semantic_label"});
  if (!field) return std::nullopt;
  const std::optional<uint32_t> label = ParseClassId(Id(*field, "\"semantic_label\""));
  if (!label) Fail(kBadInput, "the \"semantic_label\" of {} is not a class id", node);
  return label == kNoLabel ? std::nullopt : label;
}

std::optional<LabelTable> OwnLabels(Json rest, std::initializer_list<std::string_view> layer) {
  const auto metadata = Field(rest, {"metadata"});
  const auto spaces = metadata ? Field(*metadata, {"labelspaces"}) : std::nullopt;
  const auto space = spaces ? Field(*spaces, layer) : std::nullopt;
  if (!space) return std::nullopt;
  LabelTable table = {.origin = "the file's label space"};
  const auto add = [&](std::string_view id, Json name) {
    const auto number = ParseClassId(id);
    if (!number) Fail(kBadInput, "\"{}\" in the label space is not a class id", Excerpt(id));
    table.names[*number] = Text(name, "a name in the label space");
  };
  if (space->is_object()) {
    for (const auto [id, name] : Members(*space)) add(id, name);
  } else {
    for (const Json pair : List(*space, "the label space")) {
      Json id, name;
      if (pair.at(0).get(id) || pair.at(1).get(name))
        Fail(kBadInput, "the label space must hold [id, name] pairs");
      add(Id(id, "an id in the label space"), name);
    }
  }
  return table.names.empty() ? std::nullopt : std::optional(table);
}

}  // namespace

bool SparkDsg::IsSection(std::string_view key) { return IsOneOf(key, "nodes edges"); }

void SparkDsg::BeginSection(std::string_view key) { in_nodes_ = EqualNoCase(key, "nodes"); }

void SparkDsg::Add(Json item, size_t line) {
  errors_.Try(line, [&] {
    if (in_nodes_) return AddNode(item, line);
    edges_.emplace_back(NodeId(item, "source"), NodeId(item, "target"));
  });
  CheckLimit(rooms_.size() + objects_.size() + places_.size() + edges_.size(), kMaxBufferedRows,
             "the file", "nodes and edges");
}

void SparkDsg::AddNode(Json item, size_t line) {
  const auto layer = Number(Required(item, "layer", "a node"));
  const Json attributes = Required(item, "attributes", "a node");
  has_layers_ = true;
  const uint64_t id = NodeId(item, "id");
  Node node = {.line = line};
  if (layer == kPlaceLayer) {
    places_.insert(id);
  } else if (layer == kRoomLayer) {
    node.name = Strip(TextField(attributes, {"name"}));
    if (node.name.empty()) node.name = Symbol(id);
    node.position = Position(attributes);
    node.label = Label(attributes, node.name);
    if (!rooms_.try_emplace(id, node).second) Fail(kBadInput, "two rooms have the id {}", id);
  } else if (layer == kObjectLayer && TextField(attributes, {"type"}) != "AgentNodeAttributes") {
    node.name = Symbol(id);
    node.label = Label(attributes, node.name);
    if (!objects_.try_emplace(id, node).second) Fail(kBadInput, "two objects have the id {}", id);
  }
}

std::map<uint64_t, uint64_t> SparkDsg::RoomsOfNodes() const {
  const auto for_each_direction = [&](auto visit) {
    for (const auto& [a, b] : edges_) {
      visit(a, b);
      visit(b, a);
    }
  };
  std::map<uint64_t, uint64_t> room_of;
  for (const auto& room : rooms_) room_of[room.first] = room.first;
  for_each_direction([&](uint64_t parent, uint64_t child) {
    if (rooms_.contains(parent) && (places_.contains(child) || objects_.contains(child)))
      room_of.try_emplace(child, parent);
  });
  for_each_direction([&](uint64_t parent, uint64_t child) {
    const auto room = room_of.find(parent);
    if (room != room_of.end() && places_.contains(parent) && objects_.contains(child))
      room_of.try_emplace(child, room->second);
  });
  return room_of;
}

// Rooms are joined by an edge of their own, or by one between two of their places.
std::map<uint64_t, std::set<uint64_t>> SparkDsg::Neighbours(
    const std::map<uint64_t, uint64_t>& room_of) const {
  std::map<uint64_t, std::set<uint64_t>> neighbours;
  for (const auto& [a, b] : edges_) {
    const auto first = room_of.find(a), second = room_of.find(b);
    const bool is_passage =
        (rooms_.contains(a) && rooms_.contains(b)) || (places_.contains(a) && places_.contains(b));
    if (!is_passage || first == room_of.end() || second == room_of.end() ||
        first->second == second->second)
      continue;
    neighbours[first->second].insert(second->second);
    neighbours[second->second].insert(first->second);
  }
  return neighbours;
}

void SparkDsg::Emit(Json rest, ReadContext& context) const {
  context.file.Found(kSparkDsg, "a Spark-DSG scene graph");
  errors_.Report(context);
  if (rooms_.empty()) {
    Fail(kBadInput, "the scene graph has no rooms (layer 4) to put its {} in",
         Plural(objects_.size(), "object"));
  }
  const std::optional<LabelTable> labels =
      context.classes.given() ? context.classes.given() : OwnLabels(rest, {"_l2p0", "objects"});
  const std::optional<LabelTable> kinds = OwnLabels(rest, {"_l4p0", "rooms"});
  const std::map<uint64_t, uint64_t> room_of = RoomsOfNodes();
  std::map<uint64_t, std::vector<std::string_view>> contents;
  for (const auto& entry : objects_) {
    const Node& object = entry.second;
    context.log.Try(object.line, [&] {
      const auto room = room_of.find(entry.first);
      if (room == room_of.end()) return context.log.Skip("object", "in no room", object.name);
      if (!object.label) return context.log.Skip("object", "no class", object.name);
      if (!labels)
        context.classes.FailWithoutLabels(*object.label,
                                          "`labels=FILE`, the label space that Hydra was run with");
      contents[room->second].push_back(labels->Name(*object.label));
    });
  }
  auto neighbours = Neighbours(room_of);
  for (const auto& room : rooms_) {
    const std::set<uint64_t>& next = neighbours[room.first];
    // Hydra names each room by a symbol, which need not be that of its id.
    const bool is_named =
        !(room.second.name.starts_with("R(") && room.second.name.ends_with(')')) &&
        room.second.name != Symbol(room.first);
    if (context.options.on_room)
      context.options.on_room(
          {room.first, is_named, room.second.position, {next.begin(), next.end()}});
    context.records.Read(room.second.line, [&](Observation& observation) {
      observation.id = room.second.name;
      if (kinds && room.second.label) observation.scene = kinds->Find(*room.second.label);
      if (IsOneOf(observation.scene, "unknown none unlabeled")) observation.scene.clear();
      for (const std::string_view name : contents[room.first]) context.records.Add(name);
    });
  }
}

}  // namespace placegraph
