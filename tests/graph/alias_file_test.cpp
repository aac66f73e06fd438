#include "graph/names/alias_file.hpp"

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

std::string Read(std::string_view text, std::string_view kept = {}) {
  const TempFolder folder;
  return ReadAliasFiles({{folder.Write("names.txt", text)}}, kept);
}

}  // namespace

TEST_CASE("an alias file as people type it") {
  using namespace std::string_view_literals;
  for (const std::string_view text :
       {"\ufeff# Mine\r\nbed = cama\r\n"sv, "# Mine\rbed = cama\r"sv, "bed = cama # Spanish"sv,
        "bed=cama\t#Spanish, mostly"sv, "bed = cama // Spanish"sv, "\"bed\" = 'cama',"sv,
        "bed = cama\nbed = cama"sv,
        "\xff\xfe"
        "b\0e\0d\0=\0c\0a\0m\0a\0"sv}) {
    CHECK(Read(text) == "bed = cama\n");
  }
  CHECK(Read("bed = cama, Bett") == "bed = cama | Bett | cama, Bett\n");
  CHECK(Read("bed = 床、ベッド") == "bed = 床 | ベッド | 床、ベッド\n");
  CHECK(Read("bed = \"cot, small\" | door #3") == "bed = cot, small | door #3\n");
}

TEST_CASE("a rule that would not be used is refused with its line") {
  const std::pair<const char*, const char*> cases[] = {
      {"# Mine\nbed = cama\nsilla, chair", "names.txt:3: expected"},
      {"bed = cama = Bett", "names.txt:1: expected"},
      {"cama | Bett = bed", "names.txt:1: expected"},
      {"cama, Bett = bed", "names.txt:1: expected"},
      {"bed => cama", "names.txt:1: expected"},
      {"bed = cama, Bett | lit", "one name or several"},
      {"bed = cama\nsofa = cama",
       "names.txt:2: \"cama\" is given to \"sofa\" here, and to \"bed\""},
      {"bed > futon\nsofa > futon", "names.txt:2: \"futon\""},
      {"plant = corn crop", "cannot hold"}};
  for (const auto& one : cases) {
    CheckFails(Error::Kind::kBadInput, one.second, [&] { Read(one.first); });
  }
}

TEST_CASE("an alias file adds to the rules that are kept") {
  CHECK(Read("sink = pia\nbed = cama", "bed = cama\n") == "bed = cama\nsink = pia\n");
  CheckFails(Error::Kind::kBadInput, "by the graph's aliases",
             [] { Read("sofa = cama", "bed = cama\n"); });
}

}  // namespace placegraph
