#include <fmt/format.h>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/explore_options.hpp"
#include "engine/cli/graph/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/explore/export.hpp"

namespace placegraph::cli {
namespace {

// More scenes than this do not fit across a terminal.
constexpr size_t kMaxColumns = 10;

// A part of B, B' or C, in each form of output.
struct MatrixPrinter {
  const SparseMatrix& table;
  Matrix matrix;

  const std::string& Scene(const MatrixCell& cell) const { return table.columns[cell.column].name; }
  std::string Format(double value) const {
    if (matrix == Matrix::kInstances) return fmt::format("{:.0f}", value);
    return value < 0.0005 ? "<0.001" : fmt::format("{:.3f}", value);
  }

  void AsJson() const {
    for (const auto& [object, cells] : table.rows) {
      OrderedJson::object_t scenes;
      for (const MatrixCell& cell : cells) {
        const OrderedJson count = static_cast<uint64_t>(cell.value);
        scenes.emplace_back(Scene(cell),
                            matrix == Matrix::kInstances ? count : OrderedJson(cell.value));
      }
      PrintJsonLine({{"object", object}, {"scenes", scenes}});
    }
  }

  void AsCsv() const {
    Print("object");
    for (const NodeFigures& scene : table.columns) Print(',' + CsvField(scene.name));
    Print("\n");
    for (const auto& [object, cells] : table.rows) {
      std::vector<double> values(table.columns.size());
      for (const MatrixCell& cell : cells) values[cell.column] = cell.value;
      Print(fmt::format("{},{}\n", CsvField(object), fmt::join(values, ",")));
    }
  }

  void AsTable() const {
    Rows rows{{"object"}};
    for (const NodeFigures& scene : table.columns) rows[0].push_back(scene.name);
    for (const auto& [object, cells] : table.rows) {
      auto& row = rows.emplace_back(1 + table.columns.size(), "0");
      row[0] = object;
      for (const MatrixCell& cell : cells) row[1 + cell.column] = Format(cell.value);
    }
    Print(Table('l' + std::string(table.columns.size(), 'r'), rows));
  }

  void AsList() const {
    Rows rows{{"object", "scene", "value"}};
    for (const auto& [object, cells] : table.rows) {
      for (const MatrixCell& cell : cells) {
        rows.push_back({object, Scene(cell), Format(cell.value)});
      }
    }
    Print(Table("llr", rows));
    PrintNote(
        fmt::format("{} scenes are too many for a table: narrow it with --scenes and --top, "
                    "or use --csv",
                    table.columns.size()));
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
    const Matrix matrix = name_ == "B"   ? Matrix::kInstances
                          : name_ == "C" ? Matrix::kShares
                                         : Matrix::kPerImage;
    const SparseMatrix table = Explorer(graph_).Tabulate(matrix, part_.Get());
    if (name_ == "A") {
      PrintImages(table.columns);
      return 0;
    }
    const MatrixPrinter printer{table, matrix};
    if (json_) {
      printer.AsJson();
    } else if (csv_) {
      printer.AsCsv();
    } else if (table.columns.size() <= kMaxColumns) {
      printer.AsTable();
    } else {
      printer.AsList();
    }
    return 0;
  }

 private:
  void PrintImages(const std::vector<NodeFigures>& scenes) const {
    Rows rows{{"scene", "images"}};
    if (csv_) Print("scene,images\n");
    for (const NodeFigures& scene : scenes) {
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
