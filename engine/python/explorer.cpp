#include "engine/python/bindings.hpp"
#include "placegraph/explore.hpp"

namespace placegraph::python {
namespace {

using Names = std::vector<std::string>;

py::list ToEdges(const std::vector<EdgeFigures>& edges) {
  return ListOf(edges, [record = RecordClass("Edge")](const EdgeFigures& edge) {
    return record(edge.scene, edge.object, edge.scene_images, edge.images, edge.instances,
                  edge.presence, edge.per_image, edge.share, edge.elsewhere, edge.chance,
                  edge.stated);
  });
}

py::dict ToImages(const std::vector<NodeFigures>& nodes) {
  py::dict images;
  for (const NodeFigures& node : nodes) images[py::str(node.name)] = node.images;
  return images;
}

py::object Describe(const Explorer& explorer, const std::string& scene, size_t top) {
  const SceneDescription all = explorer.Describe(scene, top);
  const py::list similar = ListOf(all.similar, [](const SceneDescription::Similar& other) {
    return RecordClass("Similar")(other.scene, other.similarity, other.shared);
  });
  return RecordClass("Description")(all.scene.name, all.scene.images, all.objects,
                                    ToEdges(all.typical), ToEdges(all.telling), similar,
                                    TextOrNone(all.kind_of));
}

py::dict Tabulate(const Explorer& explorer, int matrix, const Names& scenes, size_t top) {
  const SparseMatrix table = explorer.Tabulate(static_cast<Matrix>(matrix), {scenes, top});
  py::dict rows;
  for (const SparseMatrix::Row& row : table.rows) {
    const py::dict cells;
    for (const auto [column, value] : row.cells) cells[py::str(table.columns[column].name)] = value;
    rows[py::str(row.object)] = cells;
  }
  return rows;
}

}  // namespace

void BindExplorer(py::module_& module) {
  py::class_<Explorer>(module, "Explorer")
      .def(py::init([](const std::optional<std::filesystem::path>& graph) {
        return WithoutGil([&] { return Explorer(graph.value_or("")); });
      }))
      .def("info",
           [](const Explorer& self) {
             const GraphInfo info = self.Info();
             return RecordClass("GraphInfo")(ToImages(info.scenes), ToImages(info.objects),
                                             info.images, info.edges, info.format_version,
                                             info.credit, info.stated_edges);
           })
      .def("where",
           [](const Explorer& self, const std::string& object, const Names& scenes) {
             const Whereabouts found = self.Where(object, scenes);
             if (found.is_stand_in)
               Warn("the graph has no \"" + object + "\"; the nearest it has is " + found.object);
             return ToEdges(found.scenes);
           })
      .def("describe", Describe)
      .def("matrix", Tabulate)
      .def("export", [](const Explorer& self, int format,
                        const std::optional<std::filesystem::path>& path, const Names& scenes,
                        size_t top) {
        return py::bytes(WithoutGil([&] {
          return self.Export(static_cast<ExportFormat>(format), path.value_or(""), {scenes, top})
              .bytes;
        }));
      });
}

}  // namespace placegraph::python
