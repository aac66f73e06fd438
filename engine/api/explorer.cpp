#include <algorithm>

#include "engine/api/open.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/explore/export.hpp"
#include "graph/explore/matrix.hpp"
#include "graph/scenes/list_reader.hpp"
#include "graph/scenes/scene_selection.hpp"
#include "placegraph/explore.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

std::vector<EdgeFigures> Figures(const Graph& graph, const std::vector<Link>& links) {
  std::vector<EdgeFigures> figures;
  figures.reserve(links.size());
  for (const Link& link : links) {
    const SceneNode& scene = graph.scenes[link.scene];
    figures.push_back({scene.name, graph.objects[link.object].name, scene.images, link.images,
                       link.instances, graph.Presence(link), graph.PerImage(link), link.share,
                       link.elsewhere, link.chance, link.stated});
  }
  return figures;
}

void WriteNeo4j(const std::vector<ExportedFile>& files, const fs::path& folder) {
  if (folder.empty()) Fail(kBadOption, "Neo4j's export is four files, so it needs a folder");
  CheckNotInGraph(folder);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) Fail(kSystem, "{}: cannot make the folder: {}", folder.string(), error.message());
  for (const auto& [name, contents] : files) {
    CheckOutput(folder / name,
                {"a Neo4j export", std::string_view(contents).substr(0, contents.find('\n'))});
  }
  for (const auto& [name, contents] : files) WriteFile(folder / name, contents);
}

}  // namespace

struct Explorer::State {
  Part Select(const Graph& graph, const GraphPart& part) const {
    return placegraph::Select(graph, SelectScenes(resolver, Hierarchy(pack.graph), part.scenes).all,
                              part.top);
  }

  fs::path path;
  std::string bytes = PackBytes(path);
  Pack pack = DecodePack(bytes, PackOrigin(path));
  NameResolver resolver{pack.graph, pack.aliases};
};

Explorer::Explorer(const fs::path& graph) : state_(new State{graph}) {}

GraphInfo Explorer::Info() const {
  const Graph& graph = state_->pack.graph;
  GraphInfo info = {.images = graph.Images(),
                    .edges = graph.Edges(),
                    .format_version = PackVersion(state_->bytes),
                    .credit = state_->pack.credit,
                    .stated_edges = graph.StatedEdges()};
  for (const SceneNode& scene : graph.scenes) info.scenes.push_back({scene.name, scene.images});
  for (const ObjectNode& object : graph.objects)
    info.objects.push_back({object.name, object.Images()});
  return info;
}

Whereabouts Explorer::Where(std::string_view object, const std::vector<std::string>& scenes) const {
  const Graph& graph = state_->pack.graph;
  const auto [id, kind] = ReadName(state_->resolver, object);
  std::vector<Link> links = placegraph::Where(graph, id);
  const std::vector<SceneId> chosen = SelectScenes(state_->resolver, Hierarchy(graph), scenes).all;
  std::erase_if(links, [&](const Link& link) {
    return !chosen.empty() && !std::ranges::binary_search(chosen, link.scene);
  });
  return {graph.objects[id].name, kind != NameResolver::Match::Kind::kSame, Figures(graph, links)};
}

SceneDescription Explorer::Describe(std::string_view scene, size_t top) const {
  const Graph& graph = state_->pack.graph;
  const SceneId id = state_->resolver.Scene(scene);
  const Description about = placegraph::Describe(graph, id, top);
  SceneDescription description = {{graph.scenes[id].name, graph.scenes[id].images},
                                  about.objects,
                                  Figures(graph, about.typical),
                                  Figures(graph, about.telling)};
  description.kind_of = graph.scenes[id].kind_of;
  for (const SimilarScene& other : about.similar) {
    description.similar.push_back({graph.scenes[other.scene].name, other.similarity});
    for (const ObjectId object : other.shared)
      description.similar.back().shared.push_back(graph.objects[object].name);
  }
  return description;
}

SparseMatrix Explorer::Tabulate(Matrix matrix, const GraphPart& part) const {
  Graph graph = state_->pack.graph;
  for (ObjectNode& object : graph.objects) object.stated.clear();
  for (SceneNode& scene : graph.scenes) scene.is_stated = false;
  Part selected = state_->Select(graph, part);
  std::erase_if(selected.scenes, [&](SceneId scene) { return graph.scenes[scene].images == 0; });
  SparseMatrix table;
  for (const SceneId scene : selected.scenes)
    table.columns.push_back({graph.scenes[scene].name, graph.scenes[scene].images});
  for (const ObjectId object : selected.objects) {
    table.rows.push_back(
        {graph.objects[object].name, MatrixRow(graph, matrix, object, selected.scenes)});
  }
  return table;
}

Exported Explorer::Export(ExportFormat format, const fs::path& path, const GraphPart& part) const {
  if (format == ExportFormat::kPack && (!part.scenes.empty() || part.top != 0)) {
    Fail(kBadOption, "a pack is the whole graph, so it cannot be narrowed");
  }
  if (std::error_code absent; fs::equivalent(state_->path, path, absent)) {
    Fail(kBadOption, "{}: that is the graph being exported; name another file", path.string());
  }
  const Graph& graph = state_->pack.graph;
  const Part selected = state_->Select(graph, part);
  Exported exported = {{}, selected.scenes.size(), selected.objects.size(), selected.links.size()};
  const auto write = [&](std::string bytes, const OutputKind& kind) {
    if (path.empty()) return exported.bytes.swap(bytes);
    CheckOutput(path, kind);
    WriteFile(path, bytes);
  };
  switch (format) {
    case ExportFormat::kGraphMl:
      write(ToGraphMl(graph, selected), kGraphMlExport);
      break;
    case ExportFormat::kDot:
      write(ToDot(graph, selected), kDotExport);
      break;
    case ExportFormat::kCsv:
      write(ToCsv(graph, selected), kCsvExport);
      break;
    case ExportFormat::kNeo4j:
      WriteNeo4j(ToNeo4j(graph, selected), path);
      break;
    case ExportFormat::kPack:
      write(state_->bytes, {"a pack", kPackMagic});
      break;
  }
  return exported;
}

}  // namespace placegraph
