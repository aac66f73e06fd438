#include "ingest/sink.hpp"

#include <algorithm>

#include "graph/limits.hpp"
#include "graph/text.hpp"
#include "ingest/values.hpp"

namespace placegraph {
namespace {

constexpr size_t kMostSpareObjects = 1024;

void CheckEncoding(std::string_view text) {
  if (IsUtf8(text)) return;
  Fail(kBadInput,
       "\"{}\" is not UTF-8 text; save the file as UTF-8, or name its encoding, as in --encoding "
       "windows-1252",
       Excerpt(text));
}

void TidyInPlace(std::string& text) {
  if (const std::string_view tidy = Tidy(text); tidy.size() < text.size()) text = std::string(tidy);
}

}  // namespace

Sink::Sink(const ReadOptions& options, std::function<void(Record&)> visit)
    : options_(options),
      visit_(std::move(visit)),
      wanted_(FormatsNamed(options.format)),
      column_names_(options.columns),
      nearby_labels_(options.encoding),
      scenes_(options),
      below_min_score_(fmt::format("score below {}", options.min_score)) {
  if (!(options.min_score >= 0 && options.min_score <= 1)) {
    Fail(kBadOption, "the minimum score must be from 0 to 1");
  }
  if (!options.labels.empty()) labels_ = ReadLabels(options.labels, options.encoding);
}

void Sink::ReadFile(const std::filesystem::path& file, bool in_folder) {
  file_ = file;
  record_.file = file.string();
  in_folder_ = in_folder;
  has_found_ = false;
  line_ = 0;
  scenes_.BeginFile(file);
  Input input(file, options_.encoding, options_.before_wait);
  try {
    ChooseReader(input, *this)(input, *this);
    if (has_found_) return static_cast<void>(++summary_.files);
    SkipFile(file, "empty");
  } catch (const NotAnnotations& other) {
    if (in_folder) return SkipFile(file, other.why());
    line_ = 0;
    PassOrThrow("file");
  } catch (const Error&) {
    if (line_ == 0) line_ = input.next_line();
    PassOrThrow("file");
  }
}

// Called while an Error is being handled.
void Sink::PassOrThrow(std::string_view what) {
  try {
    throw;
  } catch (const Stop&) {
    throw;
  } catch (const Error& error) {
    const bool is_about_file = dynamic_cast<const NotAnnotations*>(&error) != nullptr;
    if (error.kind() != kBadInput || (is_about_file && what != "file")) throw;
    const std::string message = fmt::format("{}: {}", Place(), error.what());
    if (!options_.skip_bad) throw Stop(message);
    Skip(what, what == "file" ? "bad, from the fault on" : "bad");
    if (options_.on_bad_record) options_.on_bad_record(message);
  }
}

std::string Sink::Place() const {
  const std::string name = record_.file == "-" ? "standard input" : record_.file;
  return line_ == 0 ? name : fmt::format("{}:{}", name, line_);
}

Observation& Sink::Begin() {
  Observation& observation = record_.observation;
  observation.id.clear();
  observation.scene.clear();
  observation.t.reset();
  objects_ = 0;
  is_whole_file_ = false;
  doubt_.clear();
  return observation;
}

void Sink::Add(std::string_view name, uint32_t count, float score) {
  name = Tidy(name);
  if (name.empty()) return Skip("object", "no name");
  if (score < static_cast<float>(options_.min_score)) {
    return Skip("detection", below_min_score_, name);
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

std::string_view Sink::ClassName(std::string_view name_or_id) {
  std::string_view digits = Tidy(name_or_id);
  if (IsClassCode(digits)) {
    if (labels_) return labels_->NameOfCode(digits);
    throw Stop(fmt::format("{}: class {} is only a code; name the classes with --labels FILE",
                           Place(), Excerpt(digits)));
  }
  if (digits.empty() || digits.front() < '0' || digits.front() > '9') return name_or_id;
  // Detectors hold their classes as floats, and nodes publish them as they are.
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  const auto id = ParseClassId(digits);
  if (!id) return name_or_id;
  if (!labels_) StopForLabels(*id);
  return labels_->Name(*id);
}

void Sink::StopForLabels(uint32_t id) const {
  throw Stop(fmt::format(
      "{}: class {} is only a number; name the classes with --labels FILE, --labels coco80 (YOLO's "
      "ids, 0 to 79) or --labels coco91 (COCO's own, 1 to 90)",
      Place(), id));
}

const LabelTable* Sink::NearestLabels() {
  if (labels_) return &*labels_;
  try {
    return file_ == "-" ? nullptr : nearby_labels_.Find(file_);
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    throw Stop(error.what());
  }
}

void Sink::SetImage(std::string_view image) {
  std::string stem = file_.stem().string();
  if (stem.ends_with("_atr")) stem.resize(stem.size() - 4);
  // Labelling tools save an image's annotations in a second format beside the first.
  const std::filesystem::path described = file_.parent_path() / stem;
  if (in_folder_ && last_image_ != file_) {
    if (last_image_.parent_path() / last_image_.stem() == described) {
      throw NotAnnotations("", "its image was read in another format");
    }
    last_image_ = file_;
  }
  is_whole_file_ = true;
  std::string& id = record_.observation.id = Tidy(image.substr(image.find_last_of("/\\") + 1));
  std::error_code ignored;
  if (id.empty() && file_ != "-" && std::filesystem::is_regular_file(file_, ignored)) {
    id = Printable(stem);
  }
}

void Sink::SetTags(const std::vector<std::string_view>& tags) {
  if (tags.empty()) return;
  const std::string first = SceneKey(tags.front());
  const auto other = std::ranges::find_if(tags, [&](auto tag) { return SceneKey(tag) != first; });
  if (other == tags.end()) {
    record_.observation.scene = tags.front();
  } else {
    doubt_ = fmt::format("it is tagged both \"{}\" and \"{}\"", Excerpt(tags[0]), Excerpt(*other));
  }
}

void Sink::Found(Formats formats, std::string_view name) {
  if ((formats & wanted_) == 0) {
    throw NotAnnotations(fmt::format("this is {}, but --format is {}", name, options_.format),
                         "not the format asked for");
  }
  has_found_ = true;
}

void Sink::Finish() {
  Observation& observation = record_.observation;
  for (auto& objects = observation.objects; objects.size() > objects_; objects.pop_back()) {
    if (spare_.size() < kMostSpareObjects) spare_.push_back(std::move(objects.back()));
  }
  TidyInPlace(observation.scene);
  const std::string_view given = scenes_.For(observation.id, is_whole_file_);
  if (!given.empty()) {
    if (!observation.scene.empty() && SceneKey(observation.scene) != SceneKey(given)) {
      Skip("scene label", "the options give another scene", observation.scene);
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
    RequireScene(observation,
                 doubt_.empty() && given.empty() ? scenes_.WhyNot(observation.id) : doubt_);
  }
}

void Sink::Deliver(size_t line) {
  record_.line = line;
  ++summary_.observations;
  try {
    visit_(record_);
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    line_ = line;
    throw Stop(fmt::format("{}: {}", Place(), error.what()));
  }
}

Skipped& Sink::Tally(std::string_view what, std::string_view why) {
  auto found = std::ranges::find_if(summary_.skipped, [&](const Skipped& skipped) {
    return skipped.why == why && skipped.what == what;
  });
  if (found == summary_.skipped.end()) {
    found = summary_.skipped.insert(
        found, {0, std::string(what), std::string(why), "", why == below_min_score_});
  }
  ++found->count;
  return *found;
}

void Sink::Skip(std::string_view what, std::string_view why, std::string_view name) {
  Skipped& skipped = Tally(what, why);
  if (skipped.count > 1) return;
  skipped.example = Printable(Place());
  if (!name.empty()) skipped.example = fmt::format("\"{}\", {}", Excerpt(name), skipped.example);
}

void Sink::SkipFile(const std::filesystem::path& file, std::string_view why) {
  Skipped& skipped = Tally("file", why);
  if (skipped.count == 1)
    skipped.example = file == "-" ? "standard input" : Printable(file.string());
}

}  // namespace placegraph
