#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace rocksdb {
class DB;
class Status;
}  // namespace rocksdb

namespace placegraph {

// Keys and their new values. A null value deletes.
using Changes = std::pmr::map<std::string_view, std::string_view>;

// A RocksDB folder, which changes only by whole table files. It is open read-only between writes,
// so that a failure leaves every file as it was; that is safe only under the GraphFolder's lock.
class Database {
 public:
  // The folder need not exist yet. Recovers a write that is missing from a truncated manifest.
  explicit Database(std::filesystem::path folder);
  ~Database();

  // To read from; null if there is no database yet, and after a write.
  rocksdb::DB* handle() const { return handle_.get(); }

  // Throws kDamaged or kSystem.
  void Check(const rocksdb::Status& status) const;

  // Whether so many writes have each left a small table that they are worth merging.
  bool IsFragmented() const;

  // Writes all of the changes or none.
  void Write(const Changes& changes);

  // Rewrites every table, so that nothing that was deleted stays in the files.
  void Compact();

 private:
  void OpenToRead();
  // Opens `folder`, runs `change`, and closes it.
  void Modify(const std::filesystem::path& folder, const std::function<void()>& change);
  void Ingest(const std::filesystem::path& table) const;
  std::vector<std::filesystem::path> UnlistedTables(bool only_newer) const;
  void RecoverLastWrite();

  std::filesystem::path folder_;
  std::unique_ptr<rocksdb::DB> handle_;
};

}  // namespace placegraph
