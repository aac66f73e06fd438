#pragma once

#include <filesystem>
#include <functional>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>

#include "graph/store/database.hpp"

namespace placegraph {

// Changes to a database, held in memory until Commit() writes them all at once. Reads see them.
class Transaction {
 public:
  // The database need not exist yet.
  explicit Transaction(std::filesystem::path database);

  std::optional<std::string> Get(std::string_view key) const;
  void Put(std::string_view key, std::string_view value);
  void Delete(std::string_view key);

  // Visits the keys that start with `prefix`, in order, while `visit` returns true. It must not
  // change the transaction.
  using Visitor = std::function<bool(std::string_view key, std::string_view value)>;
  void Scan(std::string_view prefix, const Visitor& visit) const;

  // Asks that what was deleted be wiped from the files. The request is stored with the changes, and
  // stays until a Compact() succeeds.
  void RequestWipe();
  bool needs_wipe() const { return needs_wipe_; }

  // Only Compact() may follow.
  void Commit();

  // Merges the tables, if a wipe is pending or there are many. Only a wipe's failure is thrown.
  void Compact();

 private:
  std::string_view CopyToArena(std::string_view text);

  Database database_;
  std::pmr::monotonic_buffer_resource arena_;
  Changes changes_{&arena_};
  bool needs_wipe_;
  bool is_fragmented_;
};

}  // namespace placegraph
