#include "engine/cli/given_objects.hpp"

#include <filesystem>
#include <map>

#include "engine/cli/terminal.hpp"
#include "graph/fail.hpp"

namespace placegraph::cli {

namespace fs = std::filesystem;

GivenObjects::GivenObjects(const std::string& file, const ReadOptions& options,
                           const std::vector<std::string>& images)
    : file_(file) {
  if (file.empty()) return;
  ReadObservations({file}, options,
                   [&](Record& record) { observations_.push_back(std::move(record.observation)); });
  if (images.empty()) return;

  // Other tools name an image with or without its folder and its extension.
  std::multimap<fs::path, const Observation*> by_path, by_name;
  for (const Observation& observation : observations_) {
    by_path.emplace(fs::path(observation.id).lexically_normal(), &observation);
    by_name.emplace(fs::path(observation.id).filename(), &observation);
  }
  std::map<const Observation*, fs::path> owners;
  std::vector<std::string> unnamed;
  for (const std::string& image : images) {
    const fs::path path = fs::path(image).lexically_normal();
    auto [first, last] = by_path.equal_range(path);
    const bool exact = first != last && path.has_parent_path();
    if (first == last) std::tie(first, last) = by_name.equal_range(path.filename());
    if (first == last) std::tie(first, last) = by_name.equal_range(path.stem());
    if (first == last) {
      named_.emplace_back();
      unnamed.push_back(image);
      continue;
    }
    const fs::path& owner = owners.try_emplace(first->second, path).first->second;
    if (std::next(first) != last || (owner != path && !exact)) {
      Fail(kBadInput, "{}: cannot tell which observation is that of {}; use paths as ids", file,
           image);
    }
    named_.push_back(first->second->objects);
  }

  if (unnamed.size() < images.size()) {
    for (const std::string& image : unnamed)
      PrintNote(fmt::format("{}: no objects for {}", file, image));
    return;
  }
  named_.clear();
  for (const Observation& observation : observations_) {
    const std::string extension = SpellingKey(fs::path(observation.id).extension().string());
    if (extension == ".jpg" || extension == ".jpeg" || extension == ".png") {
      Fail(kBadInput, "{}: its observations are of other images, such as {}", file, observation.id);
    }
  }
  if (observations_.size() != 1 && observations_.size() != images.size()) {
    Fail(kBadInput, "{}: {} for {}, and no id is an image's name", file,
         Plural(observations_.size(), "observation"), Plural(images.size(), "image"));
  }
}

std::vector<Object> GivenObjects::ForImage(size_t index) const {
  return named_.empty() ? ForFrame(index) : named_[index];
}

std::vector<Object> GivenObjects::ForFrame(size_t index) const {
  if (file_.empty()) return {};
  if (observations_.size() == 1) return observations_[0].objects;
  if (index >= observations_.size()) {
    Fail(kBadInput, "{}: no observation for frame {}", file_, index + 1);
  }
  return observations_[index].objects;
}

void GivenObjects::CheckFrameCount(size_t frames) const {
  if (observations_.size() > 1 && observations_.size() != frames) {
    Fail(kBadInput, "{}: {} observations for {}", file_, observations_.size(),
         Plural(frames, "frame"));
  }
}

}  // namespace placegraph::cli
