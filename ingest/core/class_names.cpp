#include "ingest/core/class_names.hpp"

#include "ingest/core/values.hpp"

namespace placegraph {

ClassNames::ClassNames(const ReadOptions& options, const InputFile& file, const ReadLog& log)
    : file_(file), log_(log), nearby_labels_(options.encoding) {
  if (!options.labels.empty()) labels_ = ReadLabels(options.labels, options.encoding);
}

std::string_view ClassNames::Name(std::string_view name_or_id) const {
  std::string_view digits = Tidy(name_or_id);
  if (IsClassCode(digits)) {
    if (labels_) return labels_->NameOfCode(digits);
    throw Stop(fmt::format("{}: class {} is only a code; name the classes with `labels=FILE`",
                           log_.Place(), Excerpt(digits)));
  }
  if (digits.empty() || digits.front() < '0' || digits.front() > '9') return name_or_id;
  // Detectors hold their classes as floats, and nodes publish them as they are.
  if (digits.ends_with(".0") || digits.ends_with('.')) digits = digits.substr(0, digits.rfind('.'));
  const auto id = ParseClassId(digits);
  if (!id) return name_or_id;
  if (!labels_) {
    StopForLabels(
        *id,
        "`labels=FILE`; or, only for a detector of COCO's classes, with `labels=coco80` (YOLO's "
        "ids, 0 to 79) or `labels=coco91` (COCO's own, 1 to 90)");
  }
  return labels_->Name(*id);
}

void ClassNames::StopForLabels(uint32_t id, std::string_view advice) const {
  throw Stop(fmt::format("{}: class {} is only a number; name the classes with {}", log_.Place(),
                         id, advice));
}

const LabelTable* ClassNames::Nearest() {
  if (labels_) return &*labels_;
  try {
    return file_.path == "-" ? nullptr : nearby_labels_.Find(file_.path);
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    throw Stop(error.what());
  }
}

}  // namespace placegraph
