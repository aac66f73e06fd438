#include "graph/store/transaction.hpp"

#include <rocksdb/db.h>

#include <utility>

#include "placegraph/error.hpp"

namespace placegraph {
namespace {

constexpr std::string_view kWipeKey = "wipe";

}  // namespace

Transaction::Transaction(std::filesystem::path database)
    : database_(std::move(database)),
      needs_wipe_(Get(kWipeKey).has_value()),
      is_fragmented_(database_.IsFragmented()) {}

std::string_view Transaction::CopyToArena(std::string_view text) {
  auto* const copy = static_cast<char*>(arena_.allocate(text.size() + 1, 1));
  return {copy, text.copy(copy, text.size())};
}

std::optional<std::string> Transaction::Get(std::string_view key) const {
  if (const auto changed = changes_.find(key); changed != changes_.end()) {
    return changed->second.data() ? std::optional<std::string>(changed->second) : std::nullopt;
  }
  if (!database_.handle()) return std::nullopt;
  std::string value;
  const rocksdb::Status status = database_.handle()->Get({}, key, &value);
  if (status.IsNotFound()) return std::nullopt;
  database_.Check(status);
  return value;
}

void Transaction::Put(std::string_view key, std::string_view value) {
  changes_[CopyToArena(key)] = CopyToArena(value);
}

void Transaction::Delete(std::string_view key) { changes_[CopyToArena(key)] = {}; }

void Transaction::Scan(std::string_view prefix, const Visitor& visit) const {
  const std::unique_ptr<rocksdb::Iterator> stored(
      database_.handle() ? database_.handle()->NewIterator({}) : rocksdb::NewEmptyIterator());
  stored->Seek(prefix);
  auto changed = changes_.lower_bound(prefix);
  while (true) {
    database_.Check(stored->status());
    const bool has_stored = stored->Valid() && stored->key().starts_with(prefix);
    const std::string_view key = has_stored ? stored->key().ToStringView() : "";
    const bool has_changed = changed != changes_.end() && changed->first.starts_with(prefix);
    if (has_changed && (!has_stored || changed->first <= key)) {
      if (has_stored && changed->first == key) stored->Next();
      if (changed->second.data() && !visit(changed->first, changed->second)) return;
      ++changed;
    } else if (has_stored && visit(key, stored->value().ToStringView())) {
      stored->Next();
    } else {
      return;
    }
  }
}

void Transaction::RequestWipe() {
  if (!std::exchange(needs_wipe_, true)) Put(kWipeKey, "");
}

void Transaction::Commit() {
  if (!changes_.empty()) database_.Write(changes_);
}

void Transaction::Compact() {
  if (!needs_wipe_ && !is_fragmented_) return;
  try {
    database_.Compact();
    // Written even if no wipe was pending: the manifest then ends in a write that can be recovered.
    database_.Write({{kWipeKey, {}}});
  } catch (const Error&) {
    if (needs_wipe_) throw;
  }
}

}  // namespace placegraph
