#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "ingest/core/read_context.hpp"
#include "ingest/table/images.hpp"
#include "ingest/table/layout.hpp"
#include "ingest/table/row_reader.hpp"

namespace placegraph {

// Turns rows, from CSV or from JSON, into observations. They are buffered until all have been seen,
// since the last may show that a column matters; a pipe is answered from what has arrived.
class Table {
 public:
  // `line` is the header's. `formats` and `description` are for InputFile::Found().
  Table(Input& input, ReadContext& context, size_t line, Formats formats,
        std::string_view description);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  // Returns its index. Columns may be added between rows.
  size_t AddColumn(std::string_view name);
  size_t line() const { return line_; }
  Meaning MeaningOf(size_t column) const { return columns_[column].meaning; }
  // False for a column whose cells would never be looked at.
  bool Wants(size_t column) const { return wanted_[column]; }

  // The cells are those that are wanted and not empty.
  void AddRow(size_t line, std::span<const Cell> cells);

  // Emits the rest. A table of one unnamed image is named after its file if `is_whole_file`.
  void Finish(bool is_whole_file);

 private:
  static bool IsTotal(std::span<const Cell> cells);
  void SkipIfNotAnnotations() const;
  void UpdateRoles();
  bool MergesRows() const;
  void EmitCompleteImages();
  void FixRoles(const Images& images, size_t count);
  void Emit(const Images& images, size_t count, bool is_whole_file);
  void CheckOrder(const Images& images, size_t count);
  bool CollectImage(const Images& images, size_t image, bool report);

  Input& input_;
  ReadContext& context_;
  size_t line_;
  Formats formats_;
  std::string_view description_;

  Columns columns_;
  std::vector<bool> wanted_;
  Layout layout_ = Layout::kNoObjects;
  Rows rows_;
  size_t rows_seen_ = 0;
  RowReader reader_;
  Observation collected_;

  // For a pipe.
  std::vector<std::string> last_key_;
  std::unordered_set<uint64_t> emitted_;
  bool has_emitted_ = false;
  bool waits_for_end_ = false;
};

}  // namespace placegraph
