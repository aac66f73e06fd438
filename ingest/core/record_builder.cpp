#include "ingest/core/record_builder.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {
namespace {

constexpr size_t kMaxSpareObjects = 1024;

void CheckEncoding(std::string_view text) {
  if (IsUtf8(text)) return;
  Fail(kBadInput,
       "\"{}\" is not UTF-8 text; save the file as UTF-8, or name its encoding, as in "
       "`encoding=windows-1252`",
       Excerpt(text));
}

void StripInPlace(std::string& text) {
  if (const std::string_view stripped = Strip(text); stripped.size() < text.size())
    text = std::string(stripped);
}

}  // namespace

RecordBuilder::RecordBuilder(const ReadOptions& options, const InputFile& file, GivenScenes& scenes,
                             ReadLog& log, const std::function<void(Record&)>& visit)
    : options_(options),
      file_(file),
      scenes_(scenes),
      log_(log),
      visit_(visit),
      below_min_score_(fmt::format("score below {}", options.min_score)) {
  CheckMinScore(options.min_score);
}

Observation& RecordBuilder::Begin() {
  Observation& observation = record_.observation;
  observation.id.clear();
  observation.scene.clear();
  observation.t.reset();
  observation.signs.clear();
  observation.looks.clear();
  observation.views.clear();
  observation.pose.reset();
  objects_ = 0;
  is_whole_file_ = is_discarded_ = false;
  why_no_scene_.clear();
  return observation;
}

void RecordBuilder::Add(std::string_view name, uint32_t count, float score) {
  name = Strip(name);
  if (name.empty()) return log_.Skip("object", "no name");
  if (IsTooFaint(score, options_.min_score)) {
    return log_.Skip("detection", below_min_score_, name, /*is_routine=*/true);
  }
  if (objects_ == kMaxObjectsPerObservation) {
    Fail(kBadInput, "past the limit of {} objects in one observation", kMaxObjectsPerObservation);
  }
  if (name.size() > kMaxNameBytes) CheckObject({std::string(name)});
  std::vector<Object>& objects = record_.observation.objects;
  if (objects_ == objects.size()) {
    objects.push_back(spare_.empty() ? Object() : std::move(spare_.back()));
    if (!spare_.empty()) spare_.pop_back();
  }
  Object& object = objects[objects_++];
  object.name = name;
  object.count = count;
  object.score = score;
}

void RecordBuilder::Add(Sign sign) {
  if (IsTooFaint(sign.confidence, options_.min_score)) {
    return log_.Skip("detection", below_min_score_, sign.label, /*is_routine=*/true);
  }
  record_.observation.signs.push_back(std::move(sign));
}

void RecordBuilder::SetImage(std::string_view image) {
  std::string stem = file_.path.stem().string();
  if (stem.ends_with("_atr")) stem.resize(stem.size() - 4);
  // Labelling tools save an image's annotations in a second format beside the first.
  const std::filesystem::path described = file_.path.parent_path() / stem;
  if (file_.in_folder && last_image_ != file_.path) {
    if (last_image_.parent_path() / last_image_.stem() == described) {
      throw NotAnnotations("", "its image was read in another format");
    }
    last_image_ = file_.path;
  }
  is_whole_file_ = true;
  std::string& id = record_.observation.id = Strip(image.substr(image.find_last_of("/\\") + 1));
  std::error_code ignored;
  if (id.empty() && file_.path != "-" && std::filesystem::is_regular_file(file_.path, ignored)) {
    id = Printable(stem);
  }
}

void RecordBuilder::Discard(std::string_view why) {
  is_discarded_ = true;
  log_.Skip("record", why, record_.observation.id);
}

void RecordBuilder::SetTags(const std::vector<std::string_view>& tags) {
  if (tags.empty()) return;
  const std::string first = SceneKey(tags.front());
  const auto other = std::ranges::find_if(tags, [&](auto tag) { return SceneKey(tag) != first; });
  if (other == tags.end()) {
    record_.observation.scene = tags.front();
  } else {
    why_no_scene_ =
        fmt::format("it is tagged both \"{}\" and \"{}\"", Excerpt(tags[0]), Excerpt(*other));
  }
}

void RecordBuilder::Finish() {
  Observation& observation = record_.observation;
  for (auto& objects = observation.objects; objects.size() > objects_; objects.pop_back()) {
    if (spare_.size() < kMaxSpareObjects) spare_.push_back(std::move(objects.back()));
  }
  StripInPlace(observation.scene);
  const std::string_view given = scenes_.SceneOf(observation.id, is_whole_file_);
  if (!given.empty()) {
    if (!observation.scene.empty() && SceneKey(observation.scene) != SceneKey(given)) {
      log_.Skip("scene label", "the options give another scene", observation.scene);
    }
    observation.scene = given;
  }
  try {
    CheckObservation(observation);
  } catch (const Error&) {
    CheckEncoding(observation.id);
    CheckEncoding(observation.scene);
    for (const Object& object : observation.objects) CheckEncoding(object.name);
    throw;
  }
  if (options_.require_scene) {
    RequireScene(observation, why_no_scene_.empty() && given.empty()
                                  ? scenes_.WhyNoScene(observation.id)
                                  : why_no_scene_);
  }
}

void RecordBuilder::Emit(size_t line) {
  record_.file = file_.path.native();
  record_.line = line;
  ++log_.summary().observations;
  try {
    visit_(record_);
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    log_.SetLine(line);
    throw FatalError(fmt::format("{}: {}", log_.Location(), error.what()));
  }
}

}  // namespace placegraph
