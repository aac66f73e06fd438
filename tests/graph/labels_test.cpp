#include "graph/names/labels.hpp"

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Names = std::map<uint32_t, std::string>;

LabelTable Table(std::string_view text, std::string_view file = "labels.txt") {
  const TempFolder folder;
  return ReadLabels(folder.Write(file, text));
}

}  // namespace

TEST_CASE("labels: the two COCO numberings") {
  const LabelTable dense = ReadLabels("coco80"), sparse = ReadLabels("COCO91");
  CHECK(dense.size() == 80);
  CHECK(sparse.size() == 91);
  CHECK(dense.Names() == sparse.Names());
  CHECK(dense.Name(0) == "person");
  CHECK(dense.Name(62) == "tv");
  CHECK(sparse.Name(62) == "chair");
  CHECK(sparse.Name(82) == "refrigerator");
  CHECK(sparse.Name(90) == "toothbrush");
  CheckFails(Error::Kind::kBadInput, "class 12 has no name in coco91", [&] { sparse.Name(12); });
}

TEST_CASE("labels: one table, however it was saved") {
  for (const char* text :
       {"bed\ntable lamp\n", "\ufeff bed \r\ntable lamp\r\n\r\n", "# Ours\n\nbed\rtable lamp",
        "0: bed\n\n1: table lamp", "1 table lamp\n0 bed", "id;name\n0;bed\n1;\"table lamp\"",
        "Ours\n\nsep=,\nName,seen,ID\nbed,\"a, b\",0.0\ntable lamp,,1.0",
        "Our classes\n0 bed\n1 table lamp", "bed,0\ntable lamp,1", "bed, table lamp",
        "nc: 2\nnames: ['bed',\n  table lamp]", "names:\n- bed\n- table lamp  # Lit.",
        "path: x\nnames:\n  1: table lamp\n  0: bed", R"(["bed", "table lamp"])",
        R"({"id2label": {"0": "bed", "1": "table lamp"}})",
        "{label_names: [{label: 1, name: table lamp}, {label: 0, name: bed}]}"}) {
    INFO(std::string(text));
    CHECK(Table(text).names == Names{{0, "bed"}, {1, "table lamp"}});
  }
  CHECK(Table(std::string_view("\xff\xfe\xe9\0\r\0\n\0b\0", 10)).names ==
        Names{{0, "é"}, {1, "b"}});
  CHECK(Table("5 euro\n10 euro").names == Names{{0, "5 euro"}, {1, "10 euro"}});
  CHECK(Table("N/A\nbed").Names() == std::vector<std::string>{"bed"});
  CHECK(Table("kpt_shape: [17, 3]\nnames: [person]").keypoint_values == 51);
}

TEST_CASE("labels: a header is not class 0") {
  const Names expected = {{0, "bed"}, {1, "lamp"}};
  for (const char* text :
       {"class_name\nbed\nlamp", "\"Class Names\"\nbed\nlamp", "Classes:\nbed\nlamp",
        "colour;name\nred;bed\nblue;lamp", "label,colour\nbed,red\nlamp,blue",
        "name,colour,category_id\nlamp,red,1\nbed,blue,0"}) {
    INFO(std::string(text));
    CHECK(Table(text).names == expected);
  }
  CHECK(Table("label\nbed\nlamp", "classes.csv").names == expected);
  CheckFails(Error::Kind::kBadInput, "may be a header or class 0", [] { Table("label\nbed"); });
  CHECK(Table("0: label\n1: bed").names == Names{{0, "label"}, {1, "bed"}});
  CHECK(Table("object").names == Names{{0, "object"}});
}

TEST_CASE("labels: Open Images' codes") {
  for (const std::string header : {"", "LabelName,DisplayName\n"}) {
    const LabelTable table = Table(header + "/m/0aa1,Bed\n/g/11b,\"Lamp, desk\"\n");
    CHECK(table.NameOfCode("/m/0aa1") == "Bed");
    CHECK(table.NameOfCode("/g/11b") == "Lamp, desk");
    CheckFails(Error::Kind::kBadInput, "class /m/0zz has no name",
               [&] { table.NameOfCode("/m/0zz"); });
    CheckFails(Error::Kind::kBadInput, "class 0 has no name", [&] { table.Name(0); });
  }
  CheckFails(Error::Kind::kBadInput, "no code and name in \"lamp\"",
             [] { Table("/m/0aa1,Bed\nlamp"); });
}

TEST_CASE("labels: an empty line matters only to ids") {
  const TempFolder folder;
  const auto file = folder.Write("labels.txt", "bed\n\nlamp\n");
  CheckFails(Error::Kind::kBadInput, "labels.txt:2: an empty line", [&] { ReadLabels(file); });
  CHECK(ReadLabelNames(file) == std::vector<std::string>{"bed", "lamp"});
}

TEST_CASE("labels: what is refused") {
  const auto refused = [](const std::string& text, std::string_view words) {
    CheckFails(Error::Kind::kBadInput, words, [&] { Table(text, "data.yaml"); });
  };
  refused("a: &a [x, x]\nb: &b [*a, *a]\nnames: [*b, *b]", "data.yaml:2: YAML aliases");
  refused("names: " + std::string(100'000, '['), "nested past the limit");
  refused("train: images", "expected `names:`");
  refused("names: {0: bed, 0: lamp}", "class 0 is named twice");
  refused("", "is empty");
  CheckFails(Error::Kind::kBadInput, "no class id in \"lamp\"",
             [] { Table("0,bed\nlamp\n2,sink"); });
}

}  // namespace placegraph
