#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/bytes.hpp"
#include "ingest/table/column.hpp"

namespace placegraph {

struct Cell {
  size_t column;
  std::string_view text;
};

// A row's cells that are not empty, packed.
class Row {
 public:
  Row(size_t line, const ByteWriter& cells) : line_(line), bytes_(cells.bytes()) {}

  template <typename Visit>
  void ForEachCell(Visit visit) const {
    for (ByteReader reader(bytes_); !reader.rest().empty();) {
      const size_t column = reader.Number();
      visit(column, reader.Text());
    }
  }

  size_t line() const { return line_; }

 private:
  size_t line_;
  std::string bytes_;
};
using Rows = std::deque<Row>;

// Which rows make up each observation, in the order of their first rows.
class Images {
 public:
  // Rows with the same key are one image if `merge`. A blank part of a key is then the one from the
  // row above, as under merged cells; `above` is the last key, from one call to the next.
  Images(const Columns& columns, const Rows& rows, bool merge, std::vector<std::string>& above);

  size_t size() const { return keys_.size(); }
  std::span<const uint32_t> RowsOf(size_t image) const;
  uint64_t Hash(size_t image) const;
  // The image's own name if that tells it from the others, or else all of its key: "walk.mp4:12".
  std::string Id(size_t image) const;

  bool has_key() const { return !key_columns_.empty(); }
  bool has_repeated_keys() const { return has_repeated_keys_; }
  // Whether each image's rows follow one another.
  bool is_in_order() const { return is_in_order_; }

 private:
  void ChooseKey(const Columns& columns);

  std::vector<size_t> key_columns_;
  std::vector<Role> key_roles_;
  std::deque<std::string> keys_;  // Their parts, packed.
  std::vector<uint32_t> rows_;    // Sorted by image.
  std::vector<uint32_t> starts_;  // Of each image in rows_, and the end.
  bool has_repeated_keys_ = false;
  bool is_in_order_ = true;
  bool name_is_enough_ = false;
};

}  // namespace placegraph
