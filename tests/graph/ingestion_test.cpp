#include "graph/store/ingestion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Log = std::vector<Observation>;
using Disk = std::map<std::string, Log>;

Batch BatchOf(const Log& log) {
  Batch batch;
  for (const Observation& observation : log) batch.Add(observation);
  return batch;
}

// Ingests the named files, and gives the images of each scene.
std::map<std::string, uint64_t> Ingest(const std::filesystem::path& graph, const Disk& disk,
                                       const std::vector<std::string>& files,
                                       IfChanged if_changed = IfChanged::kRefuse) {
  Store store(graph, /*may_create=*/true);
  const auto read = [&](const std::string& file) {
    return disk.contains(file) ? BatchOf(disk.at(file)) : Batch();
  };
  SourceInputs inputs;
  for (const std::string& file : files) inputs[file] = {read(file), if_changed, read};
  WriteTotals totals;
  AddSources(inputs, store, totals, {});
  std::map<std::string, uint64_t> images;
  for (const auto& [key, scene] : store.counts().scenes()) images[key] = scene.images;
  store.Commit("a pack");
  return images;
}

}  // namespace

TEST_CASE("rotated logs are stored once, in whatever order and however often they come") {
  std::mt19937 random(11);
  for (const bool has_ids : {true, false}) {
    const TempFolder folder;
    Disk disk;
    std::map<std::string, uint64_t> written;
    for (int day = 0; day < 5; ++day) {
      for (int age = day; age > 0; --age) {
        disk[fmt::format("/log.{}", age)] =
            std::exchange(disk[fmt::format("/log.{}", age - 1)], {});
      }
      for (int spell = 0; spell < 2; ++spell) {
        for (size_t lines = 1 + random() % 3; lines > 0; --lines) {
          Log& log = disk["/log.0"];
          const std::string scene = fmt::format("day{}", day);
          log.push_back({has_ids ? std::to_string(log.size()) : "", scene, {{"chair"}}});
          ++written[scene];
        }
        std::vector<std::string> files;
        for (const auto& [name, log] : disk) files.push_back(name);
        std::ranges::shuffle(files, random);
        if (random() % 2 == 0) {
          for (const std::string& file : files) Ingest(folder / "g", disk, {file}, IfChanged::kAdd);
        }
        CHECK(Ingest(folder / "g", disk, files) == written);
      }
    }
  }
}

TEST_CASE("a copy without ids is another sighting, and a renamed file is not") {
  const TempFolder folder;
  const Log log = {{"", "lab", {{"flask"}}}, {"", "lab", {{"flask"}}}};
  Ingest(folder / "g", {{"/a", log}}, {"/a"});
  CHECK(Ingest(folder / "g", {{"/b", log}}, {"/b"}).at("lab") == 2);
  CHECK(Ingest(folder / "g", {{"/b", log}, {"/c", log}}, {"/c"}).at("lab") == 4);
}

TEST_CASE("a new recording keeps what it shares with the last by chance") {
  const TempFolder folder;
  const Observation same = {"0", "hall", {{"door"}}};
  const Log monday = {same, {"1", "lab"}}, tuesday = {same, {"1", "den"}};
  const std::map<std::string, uint64_t> both = {{"den", 1}, {"hall", 2}, {"lab", 1}};
  Ingest(folder / "g", {{"/today", monday}}, {"/today"});
  for (const Log& log : {tuesday, tuesday, monday, tuesday}) {
    CHECK(Ingest(folder / "g", {{"/today", log}}, {"/today"}, IfChanged::kAdd) == both);
  }
}

TEST_CASE("of any logs with frame numbers, only copies and their beginnings count once") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const TempFolder folder;
    Disk disk;
    std::vector<std::string> files;
    // Each log is the objects of its frames. With two objects, most frames coincide by chance.
    std::vector<std::string> logs;
    std::set<std::pair<size_t, char>> shared;
    size_t expected = 0;
    for (char name = 'a'; name < 'k'; ++name) {
      std::string log(3 + random() % 4, 'x');
      for (char& object : log) object = "xy"[random() % 2];
      size_t copied = 0, known = 0;
      for (const std::string& earlier : logs) {
        if (log.starts_with(earlier)) copied = std::max(copied, earlier.size());
      }
      Log& file = disk[files.emplace_back(fmt::format("/{}", name))];
      for (size_t i = 0; i < log.size(); ++i) {
        file.push_back({std::to_string(i), "lab", {{std::string(1, log[i])}}});
        known += shared.emplace(i, log[i]).second ? 0 : 1;
      }
      expected += known == log.size() ? 0 : log.size() - copied;
      logs.push_back(log);
    }
    CHECK(Ingest(folder / "g", disk, files).at("lab") == expected);
  }
}

}  // namespace placegraph
