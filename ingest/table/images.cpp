#include "ingest/table/images.hpp"

#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace placegraph {

using enum Role;

void Images::ChooseKey(const Columns& columns) {
  // The time of an image or a frame is not part of its key.
  const Role time_role = Best(columns, {kImage, kId, kFrame}) ? kFrame : kTime;
  for (const Role role : {kVideo, kImage, kId, time_role}) {
    for (size_t column = 0; column < columns.size(); ++column) {
      if (columns[column].role != role) continue;
      key_columns_.push_back(column);
      key_roles_.push_back(role == kId ? kImage : role);
    }
  }
}

Images::Images(const Columns& columns, const Rows& rows, bool merge,
               std::vector<std::string>& above) {
  ChooseKey(columns);
  std::vector<std::string*> part_of_column(columns.size());
  above.resize(columns.size());
  for (const size_t column : key_columns_) part_of_column[column] = &above[column];
  const bool has_name = std::ranges::count(key_roles_, kImage) == 1;
  const size_t name = std::ranges::find(key_roles_, kImage) - key_roles_.begin();

  std::unordered_map<uint64_t, uint32_t> image_of_key;
  std::unordered_set<uint64_t> names;
  std::vector<uint32_t> image_of_row;
  image_of_row.reserve(rows.size());
  for (const Row& row : rows) {
    for (const size_t column : key_columns_) {
      if (!merge) above[column].clear();
    }
    row.ForEachCell([&](size_t column, std::string_view text) {
      if (part_of_column[column]) *part_of_column[column] = text;
    });
    ByteWriter key;
    for (const size_t column : key_columns_) key.Text(above[column]);
    const auto [entry, is_new] = image_of_key.try_emplace(Hash64(key.bytes()), keys_.size());
    has_repeated_keys_ |= has_key() && !is_new;
    if (is_new && has_name && key_columns_.size() > 1)
      names.insert(Hash64(above[key_columns_[name]]));
    if (is_new || !merge) keys_.push_back(std::move(key).bytes());
    image_of_row.push_back(merge ? entry->second : keys_.size() - 1);
  }
  name_is_enough_ = has_name && names.size() == image_of_key.size();
  is_in_order_ = std::ranges::is_sorted(image_of_row);

  rows_.resize(rows.size());
  std::iota(rows_.begin(), rows_.end(), 0);
  if (!is_in_order_)
    std::ranges::stable_sort(rows_, {}, [&](uint32_t row) { return image_of_row[row]; });
  starts_.resize(keys_.size() + 1);
  for (const uint32_t image : image_of_row) ++starts_[image + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::span<const uint32_t> Images::RowsOf(size_t image) const {
  return std::span(rows_).subspan(starts_[image], starts_[image + 1] - starts_[image]);
}

uint64_t Images::Hash(size_t image) const { return Hash64(keys_[image]); }

std::string Images::Id(size_t image) const {
  std::string id;
  ByteReader key(keys_[image]);
  for (const Role role : key_roles_) {
    const std::string_view part = key.Text();
    const bool is_wanted =
        name_is_enough_ ? role == kImage : role != kTime || key_roles_.size() > 1;
    if (is_wanted && !part.empty()) id.append(id.empty() ? "" : ":").append(part);
  }
  return id;
}

}  // namespace placegraph
