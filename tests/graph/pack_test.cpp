#include "graph/scenes/pack.hpp"

#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {

using enum Error::Kind;

TEST_CASE("a pack survives its encoding, and holds no ids") {
  const std::string bytes = EncodePack(SamplePack());
  CHECK(DecodePack(bytes, "test") == SamplePack());
  CHECK(bytes.find("bedroom_1") == std::string::npos);
}

TEST_CASE("any changed byte or cut is noticed") {
  const std::string bytes = EncodePack(SamplePack());
  CHECK(rc::check([&] {
    const auto at = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()));
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ *rc::gen::inRange(1, 256));
    RC_ASSERT_THROWS_AS(DecodePack(changed, "test"), Error);
    RC_ASSERT_THROWS_AS(DecodePack(bytes.substr(0, at), "test"), Error);
  }));
}

TEST_CASE("a newer pack, another file and a missing graph are told apart") {
  std::string bytes = EncodePack(SamplePack());
  bytes[16] = 99;
  CheckFails(kDamaged, "version 99", [&] { DecodePack(bytes, "test"); });
  CheckFails(kDamaged, "notes: not a placegraph", [] { DecodePack("hello", "notes"); });
  const TempFolder folder;
  CheckFails(kNotFound, "no such graph", [&] { ReadPackFile(folder / "missing"); });
  CheckFails(kNotFound, "not a graph", [&] { ReadPackFile(folder.path()); });
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace placegraph
