#include "graph/store/transaction.hpp"

#include <map>
#include <random>

#include "tests/support/checks.hpp"

namespace placegraph {

TEST_CASE("transactions behave as a map does, through commits, rollbacks and compaction") {
  const TempFolder folder;
  std::map<std::string, std::string> committed;
  std::mt19937 random(7);
  for (int round = 0; round < 30; ++round) {
    Transaction transaction(folder / "db");
    auto expected = committed;
    for (int change = 0; change < 8; ++change) {
      const std::string key = {static_cast<char>('a' + random() % 3),
                               static_cast<char>(random() % 4 * 85)};
      if (random() % 3 == 0) {
        transaction.Delete(key);
        expected.erase(key);
        CHECK_FALSE(transaction.Get(key));
      } else {
        transaction.Put(key, expected[key] = std::string(random() % 3, 'v'));
        CHECK(transaction.Get(key) == expected[key]);
      }
    }
    std::vector<std::pair<const std::string, std::string>> scanned;
    transaction.Scan("b", [&](std::string_view key, std::string_view value) {
      scanned.emplace_back(key, value);
      return true;
    });
    CHECK(scanned == std::vector(expected.lower_bound("b"), expected.lower_bound("c")));
    if (round % 5 == 4) continue;
    transaction.Commit();
    transaction.Compact();
    committed = expected;
  }
}

TEST_CASE("tables are in a format that RocksDB 6.6 reads") {
  const TempFolder folder;
  for (const bool compacts : {false, true}) {
    Transaction transaction(folder / "db");
    transaction.Put("key", "value");
    if (compacts) transaction.RequestWipe();
    transaction.Commit();
    transaction.Compact();
    int tables = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder / "db")) {
      if (file.path().extension() != ".sst") continue;
      ++tables;
      // A footer is 53 bytes: the kind of checksum, 40 of offsets, the version and 8 of magic.
      const std::string bytes = ReadFile(file);
      CHECK(bytes[bytes.size() - 53] == 1);
      CHECK(bytes[bytes.size() - 12] == 5);
    }
    CHECK(tables > 0);
  }
}

}  // namespace placegraph
