#include "graph/matrix.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/explore_options.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/open.hpp"
#include "graph/export.hpp"
#include "graph/fail.hpp"

namespace placegraph::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

// More scenes than this do not fit across a terminal.
constexpr size_t kMaxColumns = 10;

// A part of B, B' or C, in each form of output.
struct MatrixPrinter {
  const Graph& graph;
  const Part& part;
  Matrix matrix;

  std::vector<Cell> Row(ObjectId object) const {
    return MatrixRow(graph, matrix, object, part.scenes);
  }
  const std::string& Scene(const Cell& cell) const {
    return graph.scenes[part.scenes[cell.column]].name;
  }
  std::string Rounded(double value) const {
    if (matrix == Matrix::kInstances) return fmt::format("{:.0f}", value);
    return value < 0.0005 ? "<0.001" : fmt::format("{:.3f}", value);
  }

  void AsJson() const {
    for (const ObjectId object : part.objects) {
      nlohmann::ordered_json::object_t scenes;
      for (const Cell& cell : Row(object)) {
        if (matrix == Matrix::kInstances) {
          scenes.emplace_back(Scene(cell), static_cast<uint64_t>(cell.value));
        } else {
          scenes.emplace_back(Scene(cell), cell.value);
        }
      }
      PrintJsonLine({{"object", graph.objects[object].name}, {"scenes", scenes}});
    }
  }

  void AsCsv() const {
    Print("object");
    for (const SceneId scene : part.scenes) Print(',' + CsvField(graph.scenes[scene].name));
    Print("\n");
    for (const ObjectId object : part.objects) {
      std::vector<double> values(part.scenes.size());
      for (const Cell& cell : Row(object)) values[cell.column] = cell.value;
      Print(fmt::format("{},{}\n", CsvField(graph.objects[object].name), fmt::join(values, ",")));
    }
  }

  void AsTable() const {
    Rows rows{{"object"}};
    for (const SceneId scene : part.scenes) rows[0].push_back(graph.scenes[scene].name);
    for (const ObjectId object : part.objects) {
      auto& row = rows.emplace_back(1 + part.scenes.size(), "0");
      row[0] = graph.objects[object].name;
      for (const Cell& cell : Row(object)) row[1 + cell.column] = Rounded(cell.value);
    }
    Print(Table('l' + std::string(part.scenes.size(), 'r'), rows));
  }

  void AsList() const {
    Rows rows{{"object", "scene", "value"}};
    for (const ObjectId object : part.objects) {
      for (const Cell& cell : Row(object)) {
        rows.push_back({graph.objects[object].name, Scene(cell), Rounded(cell.value)});
      }
    }
    Print(Table("llr", rows));
    PrintNote(
        fmt::format("{} scenes are too many for a table: narrow it with --scenes and --top, "
                    "or use --csv",
                    part.scenes.size()));
  }
};

class MatrixCommand : public Command {
 public:
  Options Declare() override {
    return Options{{.name = "MATRIX",
                    .target = &name_,
                    .help = "A: images of each scene; B: instances of each object in it; B' (or "
                            "Bprime): B per image; C: B' with each object's row summing to 1",
                    .choices = {"A", "B", "B'", "Bprime", "C"},
                    .required = true},
                   {"--csv", &csv_, "Print the whole table as CSV, at full precision"},
                   {"--json", &json_, "Print a line of JSON for each row"}} +
           part_.Declare() + Options{GraphOption(&graph_)};
  }

  int Run() override {
    if (csv_ && json_) Fail(kBadOption, "give --csv or --json, not both");
    if (name_ == "A" && part_.top != 0) Fail(kBadOption, "--top picks objects, and A has none");
    const Pack pack = OpenPack(graph_);
    const Graph& graph = pack.graph;
    const Part part = part_.SelectFrom(pack);
    if (name_ == "A") {
      PrintImages(graph, part);
      return 0;
    }
    const MatrixPrinter printer{graph, part,
                                name_ == "B"   ? Matrix::kInstances
                                : name_ == "C" ? Matrix::kShares
                                               : Matrix::kPerImage};
    if (json_) {
      printer.AsJson();
    } else if (csv_) {
      printer.AsCsv();
    } else if (part.scenes.size() <= kMaxColumns) {
      printer.AsTable();
    } else {
      printer.AsList();
    }
    return 0;
  }

 private:
  void PrintImages(const Graph& graph, const Part& part) const {
    Rows rows{{"scene", "images"}};
    if (csv_) Print("scene,images\n");
    for (const SceneId id : part.scenes) {
      const SceneNode& scene = graph.scenes[id];
      if (json_) PrintJsonLine({{"scene", scene.name}, {"images", scene.images}});
      if (csv_) Print(fmt::format("{},{}\n", CsvField(scene.name), scene.images));
      rows.push_back({scene.name, std::to_string(scene.images)});
    }
    if (!json_ && !csv_) Print(Table("lr", rows));
  }

  std::string graph_;
  PartOptions part_;
  std::string name_;
  bool csv_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeMatrix() { return std::make_unique<MatrixCommand>(); }

}  // namespace placegraph::cli
