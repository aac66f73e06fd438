#include "ingest/core/class_names.hpp"

#include <set>

#include "ingest/core/input.hpp"
#include "ingest/core/values.hpp"
#include "ingest/core/walk.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

bool DeclaresNames(const fs::path& file) {
  try {
    Input input(file);
    while (const auto line = input.NextLine()) {
      if (EqualNoCase(line->substr(0, 6), "names:")) return true;
    }
  } catch (const Error&) {
    // Somebody else's YAML, in a folder above the user's own, must not stop the search.
    return false;
  }
  return false;
}

bool IsTable(const fs::path& file) {
  const std::string extension = file.extension().string();
  const bool is_list = IsOneOf(file.filename().string(), "classes.txt _darknet.labels") ||
                       EqualNoCase(extension, ".names");
  if (IsHidden(file) || !(is_list || IsOneOf(extension, ".yaml .yml"))) return false;
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && (is_list || DeclaresNames(file));
}

// The classes.txt or data.yaml in a folder. Throws kBadInput if two disagree.
std::optional<LabelTable> TableIn(const fs::path& folder, const std::string& encoding) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (IsTable(entry->path())) files.insert(entry->path());
  }
  std::optional<LabelTable> found;
  for (const fs::path& file : files) {
    LabelTable table = ReadLabels(file.string(), encoding);
    if (found && found->names != table.names) {
      Fail(kBadInput, "{} and {} name the classes differently; choose one with `labels=FILE`",
           found->origin, table.origin);
    }
    if (!found || table.keypoint_values > 0) found = std::move(table);
  }
  return found;
}

}  // namespace

ClassNames::ClassNames(const ReadOptions& options, const InputFile& file, const ReadLog& log)
    : file_(file), log_(log), encoding_(options.encoding) {
  if (!options.labels.empty()) labels_ = ReadLabels(options.labels, options.encoding);
}

std::string_view ClassNames::Name(std::string_view name_or_id) const {
  std::string_view digits = Strip(name_or_id);
  if (IsClassCode(digits)) {
    if (labels_) return labels_->NameOfCode(digits);
    throw FatalError(fmt::format("{}: class {} is only a code; name the classes with `labels=FILE`",
                                 log_.Location(), Excerpt(digits)));
  }
  if (digits.empty() || digits.front() < '0' || digits.front() > '9') return name_or_id;
  // Detectors hold their classes as floats, and nodes publish them as they are.
  if (digits.ends_with(".0") || digits.ends_with('.')) digits = digits.substr(0, digits.rfind('.'));
  const auto id = ParseClassId(digits);
  if (!id) return name_or_id;
  if (!labels_) {
    FailWithoutLabels(
        *id,
        "`labels=FILE`; or, only for a detector of COCO's classes, with `labels=coco80` (YOLO's "
        "ids, 0 to 79) or `labels=coco91` (COCO's own, 1 to 90)");
  }
  return labels_->Name(*id);
}

void ClassNames::FailWithoutLabels(uint32_t id, std::string_view advice) const {
  throw FatalError(fmt::format("{}: class {} is only a number; name the classes with {}",
                               log_.Location(), id, advice));
}

const LabelTable* ClassNames::Nearest() try {
  constexpr int kFolders = 4;  // From set/labels/train/kitchen up to set.
  if (labels_) return &*labels_;
  if (file_.path == "-") return nullptr;
  fs::path folder = fs::absolute(file_.path).lexically_normal();
  for (int i = 0; i < kFolders; ++i) {
    folder = folder.parent_path();
    auto known = by_folder_.find(folder);
    if (known == by_folder_.end())
      known = by_folder_.emplace(folder, TableIn(folder, encoding_)).first;
    if (const auto& table = known->second) return &*table;
  }
  return nullptr;
} catch (const Error& error) {
  if (error.kind() != kBadInput) throw;
  throw FatalError(error.what());
}

}  // namespace placegraph
