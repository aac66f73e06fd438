// What people write: any bytes give a sound result or a placegraph::Error. FUZZ_TARGET is "map",
// "tables" for aliases, priors and tables of places, or "words" for names and the writing on signs.
#include "graph/map/drawing.hpp"
#include "graph/map/map_file.hpp"
#include "graph/names/alias_file.hpp"
#include "graph/signs/writing.hpp"
#include "ingest/table/stated_table.hpp"
#include "placegraph/map.hpp"
#include "placegraph/speech.hpp"
#include "query/model/priors.hpp"
#include "tests/fuzz/input.hpp"

namespace placegraph::fuzz {
namespace {

bool IsChance(double value) { return value >= 0 && value <= 1.001; }

void UseMap(std::string_view json) {
  const auto map = std::make_shared<const Building>(MapFromJson(json, "map"));
  const std::string stored = MapToJson(*map);
  try {
    Require(MapToJson(MapFromJson(stored, "stored")) == stored);
  } catch (const Error&) {
    std::abort();
  }
  DrawPage(*map);
  Require(Diff(*map, *map).empty());
  // An engine is slow to open.
  if (map->rooms.empty() || Hash64(stored) % 8 != 0) return;
  const Engine engine({.map = map});
  engine.Query({"bed", "sink"});
  const Navigator navigator(engine);
  const std::string& first = map->rooms.front().name;
  for (const Search::Place& place : navigator.Where("kettle", {.from = first, .now = 2e9}).rooms)
    Require(IsChance(place.probability));
  Require(!navigator.FindRoute(first, map->rooms.back().name).sentences.empty());
}

void ReadTable(std::string_view text) {
  const std::filesystem::path file = InMemoryFile(text);
  switch (text.size() % 3) {
    case 0:
      ReadAliasFiles({&file, 1});
      break;
    case 1:
      ReadPriorsFile(file);
      break;
    default:
      ReadStatedTable(file, "");
  }
}

// The first line is a name and a sign's writing, and the rest is what is looked for.
void ReadWords(std::string_view text) {
  static const Engine kEngine;
  const std::string line(text.substr(0, text.find('\n'))), rest(text.substr(line.size()));
  const Answer answer = kEngine.Query({line, "door"});
  Require(IsChance(answer.confidence));
  PhraseRunsOn(line, rest);
  const Writing writing = ParseWriting(line);
  const Sign sign = {.label = writing.label.empty() ? "words" : writing.label,
                     .text = writing.identifier,
                     .direction = text.size() % 2 == 0 ? "left" : "",
                     .words = writing.words};
  const std::string speech = ToSpeech({}, {&sign, 1}, {.find = rest, .all_words = true});
  Require(speech.find('\x1b') == std::string::npos);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto use = Target() == "map" ? UseMap : Target() == "tables" ? ReadTable : ReadWords;
  return Feed(use, data, size);
}

}  // namespace placegraph::fuzz
