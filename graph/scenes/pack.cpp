#include "graph/scenes/pack.hpp"

#include <algorithm>

#include "graph/base/bytes.hpp"
#include "graph/base/files.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/seal.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

constexpr size_t kMaxSensors = 64;
// Sums of counts stay far from overflow.
constexpr uint64_t kMaxImages = uint64_t{1} << 40;

void Write(const Graph& graph, ByteWriter& out) {
  out.Number(graph.scenes.size());
  for (const SceneNode& scene : graph.scenes) {
    out.Text(scene.name);
    out.Number(scene.images);
    out.Text(scene.kind_of);
  }
  out.Number(graph.objects.size());
  for (const ObjectNode& object : graph.objects) {
    out.Text(object.name);
    out.Number(object.spellings.size());
    for (const std::string& spelling : object.spellings) out.Text(spelling);
    out.Number(object.edges.size());
    for (const Edge& edge : object.edges) {
      for (const uint64_t number : {uint64_t{edge.scene}, edge.instances, edge.images}) {
        out.Number(number);
      }
    }
    out.Number(object.stated.size());
    for (const StatedEdge& edge : object.stated) {
      out.Number(edge.scene);
      out.Number(edge.percent);
    }
  }
}

std::string ReadText(ByteReader& in) {
  const std::string_view text = in.Text();
  ByteReader::Expect(IsUtf8(text));
  return std::string(text);
}

std::string ReadName(ByteReader& in) {
  std::string name = ReadText(in);
  ByteReader::Expect(!name.empty());
  return name;
}

void ReadStatedEdges(ByteReader& in, Graph& graph, ObjectNode& object) {
  object.stated.resize(in.Length(graph.scenes.size()));
  uint64_t lowest_scene = 0;
  for (StatedEdge& edge : object.stated) {
    edge.scene = in.Number(graph.scenes.size() - 1);
    edge.percent = in.Number(100);
    ByteReader::Expect(edge.scene >= lowest_scene && edge.percent > 0);
    lowest_scene = edge.scene + 1;
    graph.scenes[edge.scene].is_stated = true;
  }
}

// An adapted graph holds its base's names as well as its own, hence twice the limits.
Graph ReadGraph(ByteReader& in, uint32_t version) {
  Graph graph;
  graph.scenes.resize(in.Length(2 * kMaxScenes));
  for (SceneNode& scene : graph.scenes) {
    scene = {ReadName(in), in.Number(kMaxImages)};
    if (version >= 3) scene.kind_of = ReadText(in);
  }
  graph.objects.resize(in.Length(2 * kMaxObjectNames));
  for (ObjectNode& object : graph.objects) {
    object.name = ReadName(in);
    object.spellings.resize(in.Length(2 * kMaxObjectNames));
    for (std::string& spelling : object.spellings) spelling = ReadName(in);
    object.edges.resize(in.Length(graph.scenes.size()));
    uint64_t lowest_scene = 0;
    for (Edge& edge : object.edges) {
      edge.scene = in.Number(graph.scenes.size() - 1);
      edge.instances = in.Number(kMaxImages * kMaxCount);
      edge.images = in.Number(graph.scenes[edge.scene].images);
      ByteReader::Expect(edge.scene >= lowest_scene && edge.images > 0 && edge.instances > 0);
      lowest_scene = edge.scene + 1;
    }
    if (version >= 3) ReadStatedEdges(in, graph, object);
  }
  for (const SceneNode& scene : graph.scenes) ByteReader::Expect(scene.EffectiveImages() > 0);
  return graph;
}

std::vector<std::string> ReadSensors(ByteReader& in, uint32_t version) {
  if (version == 1) return {"coco", "coco-panoptic", "ade150"};
  std::vector<std::string> sensors(in.Length(kMaxSensors));
  for (std::string& sensor : sensors) sensor = ReadName(in);
  return sensors;
}

std::vector<TaughtLook> ReadTaughtLooks(ByteReader& in) {
  std::vector<TaughtLook> taught(in.Length(4 * kMaxScenes));
  for (TaughtLook& look : taught) {
    look = {ReadName(in), in.Number(kMaxImages)};
    std::vector<View> views = ReadViews(in);
    ByteReader::Expect(look.images > 0 && views.size() == 1);
    look.mean = std::move(views[0]);
  }
  return taught;
}

}  // namespace

std::optional<uint32_t> RecordHash(const Observation& observation) {
  if (observation.id.find_first_not_of("0123456789") == std::string::npos) return std::nullopt;
  return static_cast<uint32_t>(Hash64(observation.id + '\0' + SceneKey(observation.scene)));
}

std::string EncodePack(const Pack& pack) {
  ByteWriter body;
  body.Text(pack.credit);
  body.Text(pack.aliases);
  body.Text(pack.priors);
  Write(pack.graph, body);
  body.Number(pack.sensors.size());
  for (const std::string& sensor : pack.sensors) body.Text(sensor);
  body.Text(pack.model);
  body.Number(pack.fitted_on.size());
  for (const uint32_t hash : pack.fitted_on) body.Fixed(hash);
  body.Text(pack.fitted_numbers);
  body.Number(pack.taught.size());
  for (const TaughtLook& look : pack.taught) {
    body.Text(look.scene);
    body.Number(look.images);
    WriteViews({&look.mean, 1}, body);
  }
  return std::string(kPackMagic) + Sealed(kPackVersion, body.bytes());
}

Pack DecodePack(std::string_view bytes, std::string_view origin) {
  if (!bytes.starts_with(kPackMagic)) Fail(kDamaged, "{}: not a placegraph graph or pack", origin);
  try {
    ByteReader in(bytes.substr(kPackMagic.size()));
    const uint32_t version = Unseal(in, kPackVersion);
    Pack pack = {ReadText(in),
                 ReadText(in),
                 ReadText(in),
                 ReadGraph(in, version),
                 ReadSensors(in, version),
                 std::string(in.Text())};
    if (version >= 3) pack.fitted_on.resize(in.Length());
    for (uint32_t& hash : pack.fitted_on) hash = in.Fixed<uint32_t>();
    if (version >= 4) pack.fitted_numbers = ReadText(in);
    if (version >= 4) pack.taught = ReadTaughtLooks(in);
    ByteReader::Expect(in.rest().empty() && std::ranges::is_sorted(pack.fitted_on));
    return pack;
  } catch (const Error& error) {
    Fail(kDamaged, "{}: cannot read the pack: {}", origin, error.what());
  }
}

uint32_t PackVersion(std::string_view bytes) {
  return ByteReader(bytes.substr(kPackMagic.size())).Fixed<uint32_t>();
}

std::string ReadPackFile(const std::filesystem::path& graph_or_pack) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_type type = fs::status(graph_or_pack, ignored).type();
  if (type == fs::file_type::not_found) {
    Fail(kNotFound, "{}: no such graph; an ingest makes one", graph_or_pack.string());
  }
  if (type != fs::file_type::directory) return ReadFile(graph_or_pack);
  const fs::path pack = graph_or_pack / kPackFileName;
  if (fs::status(pack, ignored).type() == fs::file_type::not_found) {
    Fail(kNotFound, "{}: not a graph, or its first ingest has not finished: it has no {}",
         graph_or_pack.string(), kPackFileName);
  }
  return ReadFile(pack);
}

}  // namespace placegraph
