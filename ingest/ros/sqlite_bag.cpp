#include <fmt/ranges.h>
#include <sqlite3.h>

#include <map>
#include <memory>
#include <vector>

#include "graph/base/fail.hpp"
#include "ingest/ros/byte_source.hpp"
#include "ingest/ros/container.hpp"

namespace placegraph::ros {
namespace {

namespace fs = std::filesystem;

// Even to read, SQLite puts files beside a database that is not marked immutable. Only one with a
// journal, from a recorder that is running or was killed, needs them.
std::string Uri(const fs::path& path) {
  std::string uri = "file:";
  for (const unsigned char byte : fs::absolute(path).string()) uri += fmt::format("%{:02x}", byte);
  return fs::exists(path.string() + "-wal") ? uri : uri + "?immutable=1";
}

struct Row {
  int64_t Number(int column) const { return sqlite3_column_int64(statement, column); }
  std::string_view Bytes(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement, column))};
  }
  std::string Text(int column) const { return std::string(Bytes(column)); }

  sqlite3_stmt* statement;
};

class Database {
 public:
  explicit Database(const fs::path& path) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(Uri(path).c_str(), &opened,
                                       SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    database_.reset(opened);
    Check(status == SQLITE_OK);
    // A view could compute rows without end.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, kMaxMessageBytes);
  }

  void ForEachRow(const std::string& query, const std::function<void(Row)>& visit) const {
    sqlite3_stmt* prepared = nullptr;
    Check(sqlite3_prepare_v2(database_.get(), query.c_str(), -1, &prepared, nullptr) == SQLITE_OK);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(prepared,
                                                                           sqlite3_finalize);
    int status = 0;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) visit({prepared});
    Check(status == SQLITE_DONE);
  }

 private:
  void Check(bool condition) const {
    if (!condition)
      Fail(kBadInput, "the database is damaged, or is no ROS 2 bag: {}",
           sqlite3_errmsg(database_.get()));
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database_{nullptr, sqlite3_close};
};

// Bags have them from Iron on.
std::map<std::string, std::string> Definitions(const Database& database) {
  bool has_table = false;
  database.ForEachRow("SELECT 1 FROM sqlite_master WHERE name = 'message_definitions'",
                      [&](Row) { has_table = true; });
  std::map<std::string, std::string> definitions;
  if (!has_table) return definitions;
  database.ForEachRow(
      "SELECT topic_type, encoded_message_definition FROM message_definitions "
      "WHERE encoding = 'ros2msg'",
      [&](Row row) { definitions[row.Text(0)] = row.Text(1); });
  return definitions;
}

}  // namespace

void VisitSqliteBag(const fs::path& path, const BagVisitor& visitor) {
  const Database database(path);
  std::map<std::string, std::string> definitions = Definitions(database);
  std::vector<int64_t> wanted;
  database.ForEachRow("SELECT id, name, type, serialization_format FROM topics", [&](Row row) {
    if (visitor.topic(row.Number(0),
                      {row.Text(1), row.Text(2), row.Text(3), definitions[row.Text(2)]}))
      wanted.push_back(row.Number(0));
  });
  if (!visitor.message) return;
  database.ForEachRow(
      fmt::format("SELECT topic_id, timestamp, data FROM messages WHERE topic_id IN ({}) "
                  "ORDER BY timestamp",
                  fmt::join(wanted, ",")),
      [&](Row row) {
        visitor.message(row.Number(0), static_cast<double>(row.Number(1)) / 1e9, row.Bytes(2));
      });
}

}  // namespace placegraph::ros
