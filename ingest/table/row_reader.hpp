#pragma once

#include <string_view>

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"
#include "ingest/table/images.hpp"

namespace placegraph {

// What a row says, given the roles of its columns.
class RowReader {
 public:
  explicit RowReader(ReadContext& context) : context_(context) {}

  // Throws kBadInput. The results last as long as the row, or until the next call.
  void Read(const Row& row, const Columns& columns);

  const std::vector<Object>& objects() const { return objects_; }
  std::string_view scene() const { return scene_; }
  std::optional<double> time() const { return time_; }
  std::string_view unreadable_time() const { return unreadable_time_; }

 private:
  void AddNamed(std::string_view name, uint32_t count);
  void AddObjects(std::string_view cell, bool is_list);
  void SetCounts(std::string_view cell, const Column& column);
  void SetScores(std::string_view cell, const Column& column);

  ReadContext& context_;
  JsonParser parser_;
  std::vector<Object> objects_;
  std::string_view scene_;
  std::optional<double> time_;
  std::string_view unreadable_time_;
};

}  // namespace placegraph
