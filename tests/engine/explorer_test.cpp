#include <algorithm>

#include "placegraph/explore.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {

TEST_CASE("an explorer gives the worked figures by name") {
  const TempFolder folder;
  const Explorer explorer(folder.Write("rooms.pack", EncodePack(Train(WorkedRooms(), {}))));
  CHECK(explorer.Info().images == 4);

  const Whereabouts sink = explorer.Where("Sinks");
  REQUIRE(sink.scenes.size() == 2);
  const auto bathroom = std::ranges::find(sink.scenes, "bathroom", &EdgeFigures::scene);
  REQUIRE(bathroom != sink.scenes.end());
  CHECK(bathroom->share == doctest::Approx(0.8));
  CHECK(explorer.Describe("Kitchen").typical.at(0).object == "stove");
  CheckFails(Error::Kind::kNotFound, "kitchen", [&] { explorer.Describe("kichen"); });

  const SparseMatrix table = explorer.Tabulate(Matrix::kPerImage, {.scenes = {"kitchen"}});
  CHECK(table.columns.at(0).images == 2);
  CHECK(table.rows.at(0).object == "chair");
  CHECK(table.rows[0].cells == std::vector<MatrixCell>{{0, 2}});

  CHECK(explorer.Export(ExportFormat::kCsv, folder / "edges.csv").edges == 7);
  CHECK(ReadFile(folder / "edges.csv") == explorer.Export(ExportFormat::kCsv).bytes);
}

}  // namespace placegraph
