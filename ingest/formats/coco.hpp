#pragma once

#include <deque>
#include <string>
#include <vector>

#include "graph/base/hash.hpp"
#include "ingest/core/deferred_errors.hpp"
#include "ingest/json/value.hpp"

namespace placegraph {

// Gathers COCO instances, panoptic segments or results, whose lists may come in any order, at 24
// bytes an annotation.
class Coco {
 public:
  static bool IsSection(std::string_view key);
  static bool IsResult(Json item);

  explicit Coco(ReadContext& context) : context_(context) {}

  void BeginSection(std::string_view key);
  void Add(Json item, size_t line);

  // Whether the sections seen make a COCO file with objects in it.
  bool IsComplete() const;

  void Emit();

 private:
  enum class Section { kImages, kCategories, kAnnotations };

  struct Image {
    std::string id;
    std::string file_name;
    std::string scene;
    size_t line = 0;
    bool is_declared = false;
  };
  struct Category {
    std::string id;
    std::optional<std::string> name;
  };
  struct Annotation {
    uint32_t image;
    uint32_t category;
    uint32_t line;
    float score;
    uint32_t count;
    uint32_t position;  // In its list, from 1.
  };

  uint32_t ImageOf(Json id, size_t line);
  uint32_t CategoryOf(Json id);
  void AddImage(Json item, size_t line);
  void AddCategory(Json item);
  void AddAnnotation(Json item, size_t line);
  void MatchIdsToLabels();
  std::string_view NameOf(const Annotation& annotation) const;

  ReadContext& context_;
  Section section_ = Section::kAnnotations;
  bool has_images_ = false;
  bool has_categories_ = false;
  bool has_annotations_ = false;
  bool has_captions_ = false;
  bool names_files_ = false;
  uint32_t position_ = 0;
  std::vector<Image> images_;
  std::vector<uint32_t> declared_;
  std::vector<Category> categories_;
  std::deque<Annotation> annotations_;
  NameMap<uint32_t> image_of_id_;
  NameMap<uint32_t> category_of_id_;
  DeferredErrors errors_;
};

}  // namespace placegraph
