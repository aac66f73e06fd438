#include "graph/store/database.hpp"

#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/sst_file_reader.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxSmallTables = 16;
// RocksDB leaves files of these names alone.
constexpr std::string_view kChangesFile = "changes";
constexpr std::string_view kRecoveredFile = "recovered";

rocksdb::Options MakeOptions() {
  rocksdb::BlockBasedTableOptions table;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  // RocksDB 6.6 and later read these. Newer defaults would be unreadable on older systems.
  table.format_version = 5;
  table.checksum = rocksdb::kCRC32c;
  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.compression = rocksdb::kNoCompression;
  options.disable_auto_compactions = true;
  options.info_log_level = rocksdb::InfoLogLevel::ERROR_LEVEL;
  options.keep_log_file_num = 1;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = options.stats_persist_period_sec = 0;
  options.allow_fallocate = false;
#if ROCKSDB_MAJOR * 100 + ROCKSDB_MINOR >= 615
  options.db_host_id.clear();  // Graphs are shared, so leave out the host name.
#endif
  return options;
}

// RocksDB 6's writers and readers point into their options.
const rocksdb::Options& Options() {
  static const rocksdb::Options kOptions = MakeOptions();
  return kOptions;
}

uint64_t TableNumber(const fs::path& table) {
  return std::strtoull(table.filename().c_str(), nullptr, 10);
}

std::vector<rocksdb::LiveFileMetaData> LiveTables(rocksdb::DB& database) {
  std::vector<rocksdb::LiveFileMetaData> tables;
  database.GetLiveFilesMetaData(&tables);
  return tables;
}

// False for a partly written table, and for the output of a compaction.
bool IsCompleteWrite(const fs::path& table) {
  rocksdb::SstFileReader reader(Options());
  return reader.Open(table.string()).ok() && reader.VerifyChecksum().ok() &&
         reader.GetTableProperties()->user_collected_properties.contains(
             "rocksdb.external_sst_file.version");
}

}  // namespace

Database::Database(fs::path folder) : folder_(std::move(folder)) {
  if (!fs::exists(folder_)) return;
  OpenToRead();
  RecoverLastWrite();
}

Database::~Database() = default;

void Database::Check(const rocksdb::Status& status) const {
  if (status.ok()) return;
  if (status.ToString().find("unknown checksum type 4") != std::string::npos) {
    Fail(kDamaged,
         "{}: 0.1.0 stored this graph in a way that this RocksDB is too old for. It can be queried "
         "here; to add to it, `merge` it into a new graph on a system with RocksDB 7",
         folder_.parent_path().string());
  }
  const bool damaged = status.IsCorruption() || status.IsNotFound() || status.IsPathNotFound() ||
                       status.IsInvalidArgument();
  Fail(damaged ? kDamaged : kSystem, "{}: {}: {}", folder_.parent_path().string(),
       damaged ? "the graph's store is damaged" : "cannot use the graph's store",
       status.ToString());
}

void Database::OpenToRead() {
  rocksdb::DB* opened = nullptr;
  rocksdb::Options options = MakeOptions();
#if ROCKSDB_MAJOR < 7
  // It would write a log even to read. Later versions write none, and abort if given this one.
  Check(options.env->NewLogger("/dev/null", &options.info_log));
#endif
  Check(rocksdb::DB::OpenForReadOnly(options, folder_.string(), &opened));
  handle_.reset(opened);
}

std::vector<fs::path> Database::UnlistedTables(bool only_newer) const {
  std::set<uint64_t> live;
  for (const auto& table : LiveTables(*handle_)) live.insert(TableNumber(table.name));
  const uint64_t first = only_newer && !live.empty() ? *live.rbegin() : 0;
  std::vector<fs::path> tables;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    const uint64_t number = TableNumber(file);
    if (file.extension() == ".sst" && number >= first && !live.contains(number)) {
      tables.push_back(file);
    }
  }
  return tables;
}

// If the manifest is truncated, RocksDB forgets the last write and would delete its table. A
// complete table is a complete write, so it is ingested again.
void Database::RecoverLastWrite() {
  const fs::path recovered = folder_ / kRecoveredFile;
  const std::vector<fs::path> newer = UnlistedTables(/*only_newer=*/true);
  if (!fs::exists(recovered) && std::ranges::any_of(newer, IsCompleteWrite)) {
    if (newer.size() > 1) Check(rocksdb::Status::Corruption("its manifest has lost its end"));
    Rename(newer[0], recovered);
  }
  if (!fs::exists(recovered)) return;
  Modify(folder_, [&] { Ingest(recovered); });
  OpenToRead();
}

void Database::Modify(const fs::path& folder, const std::function<void()>& change) {
  handle_.reset();
  std::error_code absent;
  const fs::perms mode = fs::status(folder / "CURRENT", absent).permissions();
  rocksdb::Options options = MakeOptions();
  options.create_if_missing = folder != folder_;
  rocksdb::DB* opened = nullptr;
  Check(rocksdb::DB::Open(options, folder.string(), &opened));
  handle_.reset(opened);
  change();
  handle_.reset();
  // RocksDB replaces its files, so their permissions must be restored.
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (mode != fs::perms::unknown && !fs::is_directory(file)) fs::permissions(file, mode, absent);
  }
  SyncFolder(folder);
}

void Database::Ingest(const fs::path& table) const {
  rocksdb::IngestExternalFileOptions options;
  options.move_files = true;
  options.write_global_seqno = false;
  Check(handle_->IngestExternalFile({table.string()}, options));
  fs::remove(table);  // It is copied where it cannot be linked.
}

bool Database::IsFragmented() const {
  const auto is_small = [](auto& table) {
    return table.size < Options().target_file_size_base / 2;
  };
  return handle_ && std::ranges::count_if(LiveTables(*handle_), is_small) >= kMaxSmallTables;
}

void Database::Write(const Changes& changes) {
  // A new database is built under another name and renamed, so it never exists half-written.
  const bool is_new = !fs::exists(folder_);
  const fs::path target = is_new ? fs::path(folder_.string().append(kStagedSuffix)) : folder_;
  const fs::path table = target / kChangesFile;
  const auto clean_up = [&] {
    std::error_code ignored;
    handle_.reset();
    fs::remove_all(is_new ? target : table, ignored);
  };
  // A killed writer's table file may be a hard link into the database, so it is never rewritten.
  clean_up();
  try {
    if (std::error_code error; fs::create_directory(target, error), error) {
      Check(rocksdb::Status::IOError(error.message()));
    }
    rocksdb::SstFileWriter writer({}, Options());
    Check(writer.Open(table.string()));
    for (const auto& [key, value] : changes) {
      Check(value.data() ? writer.Put(key, value) : writer.Delete(key));
    }
    Check(writer.Finish());
    Modify(target, [&] { Ingest(table); });
    if (is_new) Rename(target, folder_);
  } catch (...) {
    clean_up();
    throw;
  }
}

void Database::Compact() {
  Modify(folder_, [&] {
    rocksdb::CompactRangeOptions everything;
    everything.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForce;
    Check(handle_->CompactRange(everything, nullptr, nullptr));
  });
  // RocksDB does not say when it cannot delete a table.
  OpenToRead();
  for (const fs::path& table : UnlistedTables(/*only_newer=*/false)) {
    if (std::remove(table.c_str()) != 0) FailWithErrno(table);
  }
  SyncFolder(folder_);
}

}  // namespace placegraph
