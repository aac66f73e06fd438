#include "ingest/formats/coco.hpp"

#include <algorithm>
#include <numeric>

#include "ingest/core/values.hpp"
#include "ingest/table/listed.hpp"

namespace placegraph {

bool Coco::IsSection(std::string_view key) { return IsOneOf(key, "images categories annotations"); }

bool Coco::IsResult(Json item) {
  if (!Field(item, {"image_id"})) return false;
  if (Field(item, {"segments_info"})) return true;
  // With other keys it is a table, in which they may matter.
  for (const auto [key, value] : Members(item)) {
    if (!IsOneOf(
            key,
            "image_id category_id bbox score segmentation keypoints area iscrowd id file_name"))
      return false;
  }
  return Field(item, {"category_id"}).has_value();
}

void Coco::BeginSection(std::string_view key) {
  position_ = 0;
  if (EqualNoCase(key, "images")) {
    section_ = Section::kImages;
    has_images_ = true;
  } else if (EqualNoCase(key, "categories")) {
    section_ = Section::kCategories;
  } else {
    section_ = Section::kAnnotations;
    has_annotations_ = true;
  }
}

bool Coco::IsComplete() const {
  return has_annotations_ && !(has_captions_ && annotations_.empty()) &&
         (has_images_ || !annotations_.empty());
}

void Coco::Add(Json item, size_t line) {
  ++position_;
  errors_.Try(line, [&] {
    try {
      if (section_ == Section::kImages) AddImage(item, line);
      if (section_ == Section::kCategories) AddCategory(item);
      if (section_ == Section::kAnnotations) AddAnnotation(item, line);
    } catch (const Error& error) {
      // Most of these files are one long line.
      constexpr std::string_view kItems[] = {"image", "category", "annotation"};
      Fail(kBadInput, "{} number {}: {}", kItems[static_cast<int>(section_)], position_,
           error.what());
    }
  });
  CheckLimit(images_.size() + categories_.size() + annotations_.size(), kMaxBufferedRows,
             "the file", "images and annotations");
}

uint32_t Coco::ImageOf(Json id, size_t line) {
  const auto [entry, is_new] = image_of_id_.try_emplace(Id(id, "an image's id"), images_.size());
  if (is_new) images_.push_back({.id = entry->first, .line = line});
  return entry->second;
}

uint32_t Coco::CategoryOf(Json id) {
  const auto [entry, is_new] =
      category_of_id_.try_emplace(Id(id, "a category's id"), categories_.size());
  if (is_new) categories_.push_back({entry->first});
  return entry->second;
}

void Coco::AddImage(Json item, size_t line) {
  const uint32_t index = ImageOf(Required(item, "id", "it"), line);
  Image& image = images_[index];
  if (image.is_declared) Fail(kBadInput, "another image has the id {} too", Excerpt(image.id));
  image = {image.id, std::string(TextField(item, {"file_name"})),
           std::string(TextField(item, {"scene"})), line, true};
  declared_.push_back(index);
}

void Coco::AddCategory(Json item) {
  has_categories_ = true;
  Category& category = categories_[CategoryOf(Required(item, "id", "it"))];
  const std::string name = Id(Required(item, "name", "it"), "its name");
  if (category.name && category.name != name) {
    Fail(kBadInput, "the id {} is both \"{}\" and \"{}\"", Excerpt(category.id),
         Excerpt(*category.name), Excerpt(name));
  }
  category.name = name;
}

void Coco::AddAnnotation(Json item, size_t line) {
  const auto segments = Field(item, {"segments_info"});
  if (!segments && !Field(item, {"category_id"}) && Field(item, {"caption"})) {
    has_captions_ = true;
    return;
  }
  const uint32_t image = ImageOf(Required(item, "image_id", "it"), line);
  if (images_[image].scene.empty()) images_[image].scene = TextField(item, {"scene"});
  names_files_ = names_files_ || (!segments && Field(item, {"file_name"}));
  const auto add = [&](Json object) {
    const uint32_t category = CategoryOf(Required(object, "category_id", "it"));
    ListedObject listed = {categories_[category].id};
    ReadCountAndScore(object, context_, listed);
    annotations_.push_back(
        {image, category, static_cast<uint32_t>(line), listed.score, listed.count, position_});
  };
  if (!segments) return add(item);
  for (const Json segment : List(*segments, "\"segments_info\"")) add(segment);
}

std::string_view Coco::NameOf(const Annotation& annotation) const {
  const Image& image = images_[annotation.image];
  if (has_images_ && !image.is_declared) {
    Fail(kBadInput, "annotation number {}: image {} is not among the \"images\"",
         annotation.position, Excerpt(image.id));
  }
  const Category& category = categories_[annotation.category];
  if (category.name) return *category.name;
  if (has_categories_) {
    Fail(kBadInput, "annotation number {}: category {} is not among the \"categories\"",
         annotation.position, Excerpt(category.id));
  }
  if (ParseNumber(category.id) && !ParseClassId(category.id)) {
    Fail(kBadInput, "annotation number {}: {} is not a class id", annotation.position, category.id);
  }
  if (const auto id = ParseClassId(category.id); id && !context_.classes.given()) {
    context_.classes.FailWithoutLabels(
        *id,
        "`labels=FILE`, which for Ultralytics is the data.yaml; or, if "
        "the ids are COCO's own, 1 to 90, with `labels=coco91`");
  }
  return context_.classes.Name(category.id);
}

// Ultralytics' results count from 1 where its data.yaml counts from 0, and have had "file_name"
// only since they do. On COCO itself they have COCO's ids.
void Coco::MatchIdsToLabels() {
  const std::optional<LabelTable>& labels = context_.classes.given();
  if (has_categories_ || has_images_ || !labels || labels->Find(0).empty()) return;
  uint32_t highest = 0;
  for (const Category& category : categories_) {
    const uint32_t id = ParseClassId(category.id).value_or(0);
    if (id == 0) return;
    highest = std::max(highest, id);
  }
  const bool is_yaml =
      IsOneOf(std::filesystem::path(labels->origin).extension().string(), ".yaml .yml");
  if (categories_.empty() || (!names_files_ && !is_yaml && highest != labels->size())) return;
  const bool is_coco = labels->Names() == ReadLabels("coco80").Names();
  if (is_coco || (!names_files_ && highest != labels->size())) {
    throw FatalError(fmt::format(
        "{}: its classes may count from 1, and those of {} count from 0. {}If they count from 1, "
        "give `labels` a text file of the names after a first line N/A{}",
        context_.file.path.string(), labels->origin,
        is_coco ? "If it was made on COCO's own val2017 or test-dev, give `labels=coco91`. " : "",
        names_files_ ? "" : "; if from 0, as in YOLOv5 and early YOLOv8, one of the names alone"));
  }
  for (Category& category : categories_)
    category.id = std::to_string(ParseClassId(category.id).value_or(1) - 1);
}

void Coco::Emit() {
  context_.file.Found(kCoco, "COCO JSON");
  errors_.Report(context_);
  MatchIdsToLabels();
  // All are checked first, so that nothing is printed from a file with the wrong label table.
  std::erase_if(annotations_, [&](const Annotation& annotation) {
    return !context_.log.Try(annotation.line, [&] { NameOf(annotation); });
  });
  std::stable_sort(annotations_.begin(), annotations_.end(),
                   [](const Annotation& a, const Annotation& b) { return a.image < b.image; });
  if (!has_images_) {
    declared_.resize(images_.size());
    std::iota(declared_.begin(), declared_.end(), 0);
  }
  for (const uint32_t index : declared_) {
    const Image& image = images_[index];
    context_.records.Read(image.line, [&](Observation& observation) {
      observation.id = image.file_name.empty() ? image.id : image.file_name;
      observation.scene = image.scene;
      auto next =
          std::partition_point(annotations_.begin(), annotations_.end(),
                               [&](const Annotation& other) { return other.image < index; });
      for (; next != annotations_.end() && next->image == index; ++next) {
        context_.records.Add(NameOf(*next), next->count, next->score);
      }
    });
  }
}

}  // namespace placegraph
