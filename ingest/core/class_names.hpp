#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "graph/names/labels.hpp"
#include "ingest/core/read_log.hpp"

namespace placegraph {

// Names the classes that files give only as numbers or codes.
class ClassNames {
 public:
  ClassNames(const ReadOptions& options, const InputFile& file, const ReadLog& log);

  // The name itself, unless it is a number or a code: then what the user's label table calls it.
  std::string_view Name(std::string_view name_or_id) const;

  const std::optional<LabelTable>& given() const { return labels_; }
  // The user's label table, or else one in the file's folder or up to three above, or null.
  const LabelTable* Nearest();

  // `advice` names the tables that such a file may go with.
  [[noreturn]] void FailWithoutLabels(uint32_t id, std::string_view advice) const;

 private:
  const InputFile& file_;
  const ReadLog& log_;
  std::optional<LabelTable> labels_;
  std::string encoding_;
  std::map<std::filesystem::path, std::optional<LabelTable>> by_folder_;  // Each is searched once.
};

}  // namespace placegraph
