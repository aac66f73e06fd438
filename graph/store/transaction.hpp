#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace placegraph {

// Changes to a RocksDB database, held in memory until Commit() lands them all at once. Reads see
// the changes. Until then the database is open read-only, so that a failure leaves every file as it
// was; that is safe only under the GraphFolder's lock.
class Transaction {
 public:
  // The database need not exist yet.
  explicit Transaction(std::filesystem::path database);
  ~Transaction();

  std::optional<std::string> Get(std::string_view key) const;
  void Put(std::string_view key, std::string_view value);
  void Delete(std::string_view key);

  // Visits the keys that start with `prefix`, in order, while `visit` returns true. It must not
  // change the transaction.
  using Visitor = std::function<bool(std::string_view key, std::string_view value)>;
  void Scan(std::string_view prefix, const Visitor& visit) const;

  // Makes Commit() also wipe what was deleted from the files, which takes a pass over them all.
  void PurgeOnCommit();

  // The last thing to do with a transaction.
  void Commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace placegraph
