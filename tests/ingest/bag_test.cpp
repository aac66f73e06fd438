#include <rapidcheck.h>

#include <fstream>
#include <random>

#include "graph/base/files.hpp"
#include "ingest/ros/message_json.hpp"
#include "placegraph/read.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::ros {
namespace {

using namespace std::string_literals;

TEST_CASE("a message is decoded by its definition, packed for ROS 1 and aligned for ROS 2") {
  const MessageType type("p/msg/A",
                         "int8 RED = 1  # A constant.\nint8 a 5\nstring<=4 b \"x=y\"\nfloat32[] c\n"
                         "B[1] d\n===\nMSG: p/B\nint16 e\nfloat32 f");
  const std::string json = R"({"a":-2,"b":"hi","c":null,"d":[{"e":258,"f":0.5}]})";
  CHECK(DecodeMessage(type, "ros1", "\xfe\2\0\0\0hi\0\0\0\0\2\1\0\0\0\x3f"s).json == json);
  CHECK(DecodeMessage(type, "cdr", "\0\1\0\0\xfe...\3\0\0\0hi\0.\0\0\0\0\2\1..\0\0\0\x3f"s).json ==
        json);
  CHECK_THROWS_AS(DecodeMessage(type, "ros1", "\xfe\2\0\0\0hi\0\0\0\0\2\1\0\0\0\x3f."s), Error);
}

TEST_CASE("a message in CDR may have spare bytes") {
  const MessageType type("p/msg/A", "int8 a");
  CHECK(DecodeMessage(type, "cdr", "\0\1\0\0\7........."s, /*may_have_spare=*/true).json ==
        R"({"a":7})");
  CHECK_THROWS_AS(DecodeMessage(type, "cdr", "\0\1\0\0\7........."s), Error);
}

TEST_CASE("a definition without end, or of very many empty parts, is refused") {
  CHECK_THROWS_AS(DecodeMessage({"p/A", "A a"}, "ros1", ""), Error);
  CHECK_THROWS_AS(DecodeMessage({"p/A", "B[] b\nMSG: p/B"}, "ros1", "\xff\xff\xff\xff"), Error);
}

TEST_CASE("a damaged bag gives observations or bad input") {
  const TempFolder folder;
  for (const char* name :
       {"plain.bag", "bz2.bag", "lz4.mcap", "big_endian.mcap", "zstd.mcap", "foxy.db3"}) {
    const std::string whole = ReadFile(PLACEGRAPH_ROOT "/tests/ingest/bags/"s + name);
    CHECK(rc::check([&](uint32_t seed) {
      std::mt19937 random(seed);
      std::string bytes = whole;
      for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
      if (seed % 3 == 0) bytes.resize(random() % bytes.size());
      std::ofstream(folder / name) << bytes;
      try {
        ReadObservations({folder / name}, {.labels = "coco80"}, [](Record&) {});
      } catch (const Error& error) {
        RC_ASSERT(error.kind() == Error::Kind::kBadInput);
      }
    }));
  }
}

}  // namespace
}  // namespace placegraph::ros
