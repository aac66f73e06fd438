#include "graph/store/transaction.hpp"

#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

#include <algorithm>
#include <map>
#include <memory_resource>

#include "graph/fail.hpp"
#include "graph/files.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

// Each commit adds a table file; past this many they are merged into one.
constexpr size_t kMaxTableFiles = 16;

rocksdb::Options DatabaseOptions() {
  rocksdb::BlockBasedTableOptions table;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.create_if_missing = true;
  options.compression = rocksdb::kNoCompression;
  options.disable_auto_compactions = true;
  options.info_log_level = rocksdb::InfoLogLevel::ERROR_LEVEL;
  options.keep_log_file_num = 1;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = options.stats_persist_period_sec = 0;
  options.allow_fallocate = false;
  options.db_host_id.clear();  // Graphs get passed on, and need not name the machine.
  return options;
}

std::string_view View(const rocksdb::Slice& slice) { return {slice.data(), slice.size()}; }
rocksdb::Slice Slice(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

struct Transaction::State {
  void Check(const rocksdb::Status& status) const {
    if (status.ok()) return;
    const bool damaged = status.IsCorruption() || status.IsNotFound() || status.IsPathNotFound() ||
                         status.IsInvalidArgument();
    Fail(damaged ? kDamaged : kSystem, "{}: {}: {}", path.parent_path().string(),
         damaged ? "the graph's store is damaged" : "cannot use the graph's store",
         status.ToString());
  }

  std::string_view Keep(std::string_view text) {
    auto* const copy = static_cast<char*>(arena.allocate(text.size() + 1, 1));
    return {copy, text.copy(copy, text.size())};
  }

  void WriteChanges(const fs::path& file) const {
    rocksdb::SstFileWriter writer({}, options);
    Check(writer.Open(file.string()));
    for (const auto& [key, value] : changes) {
      Check(value.data() ? writer.Put(Slice(key), Slice(value)) : writer.Delete(Slice(key)));
    }
    Check(writer.Finish());
  }

  fs::path path;
  rocksdb::Options options = DatabaseOptions();
  std::unique_ptr<rocksdb::DB> database;
  bool purge = false;
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::map<std::string_view, std::string_view> changes{&arena};  // A null value deletes.
};

Transaction::Transaction(fs::path database) : state_(std::make_unique<State>()) {
  state_->path = std::move(database);
  if (!fs::exists(state_->path)) return;
  rocksdb::DB* opened = nullptr;
  rocksdb::Options options = state_->options;
  options.create_if_missing = false;
  state_->Check(rocksdb::DB::OpenForReadOnly(options, state_->path.string(), &opened));
  state_->database.reset(opened);
}

Transaction::~Transaction() = default;

std::optional<std::string> Transaction::Get(std::string_view key) const {
  if (const auto changed = state_->changes.find(key); changed != state_->changes.end()) {
    return changed->second.data() ? std::optional<std::string>(changed->second) : std::nullopt;
  }
  if (!state_->database) return std::nullopt;
  std::string value;
  const rocksdb::Status status = state_->database->Get({}, Slice(key), &value);
  if (status.IsNotFound()) return std::nullopt;
  state_->Check(status);
  return value;
}

void Transaction::Put(std::string_view key, std::string_view value) {
  state_->changes[state_->Keep(key)] = state_->Keep(value);
}

void Transaction::Delete(std::string_view key) { state_->changes[state_->Keep(key)] = {}; }

void Transaction::Scan(std::string_view prefix, const Visitor& visit) const {
  const std::unique_ptr<rocksdb::Iterator> stored(
      state_->database ? state_->database->NewIterator({}) : rocksdb::NewEmptyIterator());
  stored->Seek(Slice(prefix));
  auto changed = state_->changes.lower_bound(prefix);
  while (true) {
    state_->Check(stored->status());
    const bool has_stored = stored->Valid() && View(stored->key()).starts_with(prefix);
    const bool has_changed = changed != state_->changes.end() && changed->first.starts_with(prefix);
    if (has_changed && (!has_stored || changed->first <= View(stored->key()))) {
      if (has_stored && changed->first == View(stored->key())) stored->Next();
      if (changed->second.data() && !visit(changed->first, changed->second)) return;
      ++changed;
    } else if (has_stored && visit(View(stored->key()), View(stored->value()))) {
      stored->Next();
    } else {
      return;
    }
  }
}

void Transaction::PurgeOnCommit() { state_->purge = true; }

void Transaction::Commit() {
  if (state_->changes.empty()) return;
  // A new database is built aside and renamed, so that one which exists is always whole.
  const bool is_new = !state_->database;
  const fs::path target = is_new ? fs::path(state_->path.string() + ".staged") : state_->path;
  const fs::path table = state_->path.string() + ".changes";
  std::error_code ignored;
  const auto clean_up = [&] {
    state_->database.reset();
    fs::remove(table, ignored);
    if (is_new) fs::remove_all(target, ignored);
  };
  // A killed writer's table file may be a hard link into the database, so it is never rewritten.
  clean_up();
  try {
    state_->WriteChanges(table);
    rocksdb::DB* opened = nullptr;
    state_->Check(rocksdb::DB::Open(state_->options, target.string(), &opened));
    state_->database.reset(opened);
    rocksdb::IngestExternalFileOptions options;
    options.move_files = true;
    options.write_global_seqno = false;
    state_->Check(opened->IngestExternalFile({table.string()}, options));

    std::vector<rocksdb::LiveFileMetaData> files;
    opened->GetLiveFilesMetaData(&files);
    const auto small = [&](const auto& file) {
      return file.size < state_->options.target_file_size_base / 2;
    };
    if (state_->purge ||
        static_cast<size_t>(std::ranges::count_if(files, small)) > kMaxTableFiles) {
      rocksdb::CompactRangeOptions everything;
      everything.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForce;
      // The changes have landed, so tidying that fails is left for a later commit.
      opened->CompactRange(everything, nullptr, nullptr).PermitUncheckedError();
    }
    state_->database.reset();
    if (is_new) Rename(target, state_->path);
  } catch (...) {
    clean_up();
    throw;
  }
}

}  // namespace placegraph
