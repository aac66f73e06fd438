#include "placegraph/writer.hpp"

#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

using enum Error::Kind;
using Path = std::filesystem::path;

WriteSummary Add(const Path& graph, const std::vector<Observation>& observations,
                 const std::string& source, IfChanged if_changed = IfChanged::kRefuse) {
  GraphWriter writer(graph);
  writer.Add(observations, source, if_changed);
  return writer.Commit();
}

WriteSummary Forget(const Path& graph, const GraphWriter::Selection& selection) {
  GraphWriter writer(graph, GraphWriter::Mode::kMustExist);
  writer.Forget(selection);
  return writer.Commit();
}

}  // namespace

TEST_CASE("what an observation's source and id do") {
  const TempFolder folder;
  const Path graph = folder / "graph";
  CHECK(Add(graph, WorkedRooms(), "a").added == 4);
  const std::string pack = ReadPackFile(graph);
  const Observation lab = {"k1", "lab", {{"flask"}}}, nameless = {"", "lab", {{"flask"}}};

  SUBCASE("the same again, or from a moved file, changes nothing") {
    CHECK(Add(graph, WorkedRooms(), "a").already_stored == 4);
    CHECK(Add(graph, WorkedRooms(), "moved").already_stored == 4);
    CHECK(ReadPackFile(graph) == pack);
  }
  SUBCASE("a source that has changed is refused, replaced or added to") {
    CheckFails(kBadInput, "4 of the 4 observations", [&] { Add(graph, {lab}, "a"); });
    CHECK(ReadPackFile(graph) == pack);
    CHECK(Add(graph, {lab, WorkedRooms()[1]}, "a", IfChanged::kAdd).images == 6);
    const WriteSummary summary = Add(graph, {{"k1", "den"}}, "a", IfChanged::kReplace);
    CHECK(std::tuple(summary.added, summary.replaced, summary.forgotten) == std::tuple(0, 1, 1));
    CHECK(OpenPack(graph).graph.scenes ==
          std::vector<SceneNode>{{"bathroom", 1}, {"den", 1}, {"kitchen", 2}, {"office", 1}});
  }
  SUBCASE("what two sources share stays until both have let go of it") {
    Add(graph, {WorkedRooms()[0], WorkedRooms()[1]}, "b");
    CHECK(Add(graph, {}, "a", IfChanged::kReplace).images == 2);
    Add(graph, WorkedRooms(), "a");
    CHECK(Forget(graph, {.id = "k1"}).forgotten == 1);
    CHECK(Forget(graph, {.source = "b"}).kept == 1);
  }
  SUBCASE("an empty selection forgets nothing") {
    CheckFails(kBadOption, "empty", [&] { Forget(graph, {.id = "", .scene = "kitchen"}); });
    CheckFails(kBadOption, "empty", [&] { Forget(graph, {.scene = "kitchen", .source = ""}); });
  }
  SUBCASE("an equal id from elsewhere is kept, and so is a repeated one") {
    CHECK(Add(graph, {lab, {"k1", "lab", {{"bench"}}}}, "b").images == 6);
    CheckFails(kBadInput, "2 sources", [&] { Forget(graph, {.id = "k1"}); });
    CHECK(Forget(graph, {.id = "k1", .source = "b"}).forgotten == 2);
    CHECK(ReadPackFile(graph) == pack);
  }
  SUBCASE("observations without ids do not replace each other") {
    CHECK(Add(graph, {nameless, nameless}, "b").images == 6);
    CHECK(Add(graph, {nameless}, "c").images == 7);
    CHECK(Add(graph, {nameless, nameless}, "b").images == 7);
    CHECK(Add(graph, {nameless}, "").images == 8);
    CHECK(Add(graph, {nameless}, "").images == 8);
    CHECK(Add(graph, {{"", "lab", {{"bench"}}}}, "").images == 9);
  }
  SUBCASE("forgetting a scene takes its objects along") {
    const WriteSummary summary = Forget(graph, {.scene = "Kitchen"});
    CHECK(summary.forgotten == 2);
    CHECK(summary.objects == 4);
    CheckFails(kNotFound, "did you mean office?", [&] { Forget(graph, {.scene = "ofice"}); });
    CHECK(Forget(graph, {.source = "a"}).scenes == 0);
  }
}

TEST_CASE("merged parts give the pack of the whole") {
  const TempFolder folder;
  const auto rooms = WorkedRooms();
  Add(folder / "whole", rooms, "all");
  Add(folder / "one", {rooms[3], rooms[0]}, "one");
  Add(folder / "two", {rooms[2], rooms[1], rooms[0]}, "two");
  GraphWriter writer(folder / "merged");
  writer.Merge(folder / "two");
  writer.Merge(folder / "one");
  CHECK(writer.Commit().already_stored == 1);
  CHECK(ReadPackFile(folder / "merged") == ReadPackFile(folder / "whole"));
}

TEST_CASE("a merge keeps both of two parts' observations that have one key") {
  const TempFolder folder;
  Add(folder / "one", {{"", "lab", {{"flask"}}}}, "log.jsonl");
  Add(folder / "two", {{"", "hall", {{"door"}}}}, "log.jsonl");
  for (int repeat = 0; repeat < 2; ++repeat) {
    GraphWriter writer(folder / "one");
    writer.Merge(folder / "two");
    CHECK(writer.Commit().images == 2);
  }
  Add(folder / "two", {{"", "den", {{"sofa"}}}}, "log.jsonl", IfChanged::kReplace);
  GraphWriter writer(folder / "one");
  writer.Merge(folder / "two");
  CHECK(writer.Commit().images == 3);
}

TEST_CASE("aliases that are given later recount the images") {
  const TempFolder folder;
  Add(folder / "graph", {{"a", "lab", {{"flask"}, {"kolben"}}}, {"b", "lab"}, {"c", "lab"}}, "s");
  {
    GraphWriter writer(folder / "graph");
    writer.Configure({.aliases = folder.Write("names.txt", "flask = kolben")});
    writer.Commit();
  }
  CHECK(OpenPack(folder / "graph").graph.objects.at(0).edges == std::vector<Edge>{{0, 2, 1}});
  CHECK(Forget(folder / "graph", {.id = "a"}).objects == 0);
}

TEST_CASE("observations that move, within a file or with it, stay correctable") {
  const TempFolder folder;
  const auto ingest = [&](const char* name, const std::string& text, IfChanged if_changed = {}) {
    GraphWriter writer(folder / "graph");
    writer.AddFiles({folder.Write(name, text)}, {}, {}, if_changed);
    return writer.Commit();
  };
  const auto line = [](const std::string& scene) {
    return R"({"id": "private", "objects": ["a"], "scene": ")" + scene + "\"}\n";
  };
  ingest("in/a.jsonl", line("lab") + line("hall"));
  CHECK(ingest("in/a.jsonl", line("hall") + line("lab")).scenes == 2);
  std::filesystem::remove(folder / "in/a.jsonl");
  CHECK(ingest("in/b.jsonl", line("hall") + line("lab")).already_stored == 2);
  CHECK(ingest("in/b.jsonl", line("hall") + line("den"), IfChanged::kReplace).images == 2);
  CHECK(Forget(folder / "graph", {.source = folder / "in"}).forgotten == 2);
  for (const auto& file : std::filesystem::directory_iterator(folder / "graph/store")) {
    CHECK(ReadFile(file).find("private") == std::string::npos);
  }
}

TEST_CASE("aliases add up until they are dropped") {
  const TempFolder folder;
  Add(folder / "graph", WorkedRooms(), "a");
  const auto ignored_after = [&](const PathList& aliases) {
    GraphWriter writer(folder / "graph");
    writer.Configure({.aliases = aliases});
    writer.Commit();
    return Engine({.graph = folder / "graph"}).Query({"hs1", "kt2"}).ignored;
  };
  const Path first = folder.Write("1.txt", "stove = hs1"),
             second = folder.Write("2.txt", "sink = kt2");
  CHECK(ignored_after(first) == std::vector<std::string>{"kt2"});
  CHECK(ignored_after(second).empty());
  CHECK(ignored_after({"none", second}) == std::vector<std::string>{"hs1"});
}

TEST_CASE("a line of priors is used or refused") {
  const TempFolder folder;
  const auto configure = [&](std::string_view priors, const std::string& base = "none") {
    GraphWriter writer(folder / "graph");
    writer.Configure({.base = base, .priors = folder.Write("priors.txt", priors), .effort = 0.1});
    writer.Add(WorkedRooms(), "a");
    writer.Commit();
    return Engine({.graph = folder / "graph"});
  };
  CheckFails(kNotFound,
             "priors.txt:2: the graph has no scene or branch \"ofice\" (did you mean office?)",
             [&] { configure("# Mine\ranywhere: 20 > kitchen | ofice"); });
  CheckFails(kNotFound, "put | between", [&] { configure("anywhere: 20 > kitchen, office"); });
  CheckFails(kBadInput, "priors.txt:1:", [&] { configure("sign:exit@left: 20 > office"); });
  CHECK(configure("sign:gents: 90 > office # Oddly").Query({"sign:men_toilet"}).scene == "office");
  std::filesystem::rename(folder / "graph", folder / "base");
  CHECK(configure("sign:exit: 90 > kitchen", folder / "base").Query({"sign:gents"}).scene ==
        "office");
}

TEST_CASE("a graph is not its own base") {
  const TempFolder folder;
  Add(folder / "graph", WorkedRooms(), "a");
  CheckFails(kBadOption, "another graph",
             [&] { GraphWriter(folder / "graph").Configure({.base = folder / "graph"}); });
}

TEST_CASE("a failed write lands nothing") {
  const TempFolder folder;
  {
    GraphWriter writer(folder / "new");
    CheckFails(kBadInput, "scene", [&] { writer.Add({{"a", "lab"}, {"b", " "}}, "s"); });
    CheckFails(kBadOption, "has failed", [&] { writer.Commit(); });
  }
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("the next writer finishes a publish that was cut short") {
  const TempFolder folder;
  const Path graph = folder / "graph";
  Add(graph, WorkedRooms(), "a");
  const std::string old_pack = ReadPackFile(graph);
  Add(graph, {{"l1", "lab", {{"flask"}}}}, "b");
  const std::string new_pack = ReadPackFile(graph);
  WriteFile(graph / kPackFileName, old_pack);
  Add(graph, WorkedRooms(), "a");
  CHECK(ReadPackFile(graph) == new_pack);
}

TEST_CASE("a second writer is refused while readers go on") {
  const TempFolder folder;
  Add(folder / "graph", WorkedRooms(), "a");
  const GraphWriter first(folder / "graph");
  CheckFails(kBusy, "another process", [&] { GraphWriter(folder / "graph"); });
  CHECK(Engine({.graph = folder / "graph"}).Query({"towel"}).scene == "bathroom");
}

}  // namespace placegraph
