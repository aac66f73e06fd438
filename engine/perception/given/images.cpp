#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "engine/perception/given/names.hpp"
#include "engine/perception/given/object_matching.hpp"
#include "graph/base/text.hpp"

namespace placegraph::matching {
namespace {

namespace fs = std::filesystem;

// For each image, its observation or null.
using Choice = std::vector<const NamedObservation*>;

fs::path FullPath(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

// Data sets keep images/train beside labels/train, or train/images beside train/labels.
bool IsGenericFolder(const fs::path& folder) {
  const std::string key = SpellingKey(folder.string());
  return key.empty() || IsOneOf(key, ". .. / images jpegimages labels annotations");
}

// The innermost first.
std::vector<fs::path> SpecificFolders(const fs::path& folder) {
  std::vector<fs::path> parts(folder.begin(), folder.end());
  std::erase_if(parts, IsGenericFolder);
  std::ranges::reverse(parts);
  return parts;
}

// Whether train/a.png, which the observation names, exists beside this val/a.png.
bool RefersToOtherImage(const NamedObservation& named, const fs::path& image) {
  const std::vector<fs::path> folders = SpecificFolders(named.folder);
  if (folders.empty()) return false;
  fs::path outer = image.parent_path(), inner = image.filename();
  for (; outer.has_relative_path() && IsGenericFolder(outer.filename());
       outer = outer.parent_path()) {
    inner = outer.filename() / inner;
  }
  const fs::path other = outer.parent_path() / folders[0] / inner;
  std::error_code ignored;
  return fs::exists(other, ignored) && !fs::equivalent(other, image, ignored);
}

// Whether the folder is the same, how many folders end both paths, whether the extension is given.
using MatchQuality = std::tuple<bool, size_t, bool>;

MatchQuality QualityOf(const NamedObservation& named, const fs::path& image) {
  const auto theirs = SpecificFolders(named.folder), ours = SpecificFolders(image.parent_path());
  const bool is_same_path = !named.folder.empty() && FullPath(named.folder / named.name) == image;
  return {is_same_path, std::ranges::mismatch(theirs, ours).in1 - theirs.begin(),
          named.name == image.filename()};
}

class ImageMatcher {
 public:
  ImageMatcher(const GivenObservations& given, const std::vector<fs::path>& images)
      : given_(given), images_(images), names_(Names(given)) {
    for (const fs::path& image : images) {
      full_paths_.push_back(FullPath(image));
      numbers_.push_back(SplitNumber(image.filename().string()));
    }
  }

  ImageObjects Match() const {
    const bool has_label_files = AreAll(&NamedObservation::is_named_by_file) && IsFolder();
    ImageObjects objects;
    for (const NamedObservation* named : Choose()) {
      auto& own = objects.emplace_back();
      if (named) own = EvidenceIn(*named->observation);
      if (!named && has_label_files) own.emplace();
    }
    return objects;
  }

 private:
  template <typename Test>
  bool AreAll(Test test) const {
    return std::ranges::all_of(names_, test);
  }

  bool IsFolder() const { return !names_.empty() && names_[0].file != given_.source; }

  Choice Choose() const {
    const auto has_name = [](const NamedObservation& named) { return !named.name.empty(); };
    if (std::ranges::none_of(names_, has_name)) return ByPosition();
    if (!AreAll(has_name)) {
      FailIn(given_, "some observations have an id and some have none");
    }
    Choice choice = ByName();
    if (std::ranges::any_of(choice, std::identity())) return choice;
    if (IsSingleUnnamed(given_, names_) && !IsNumberedLikeAnImage(names_[0].name) &&
        !NamesSiblingImages()) {
      return ByPosition();
    }
    if (!AreAll(&NamedObservation::is_named_by_file)) return ByNumber();
    // The detector has been through the images' folder, and found nothing in these.
    if (IsFolder() && NamesSiblingImages()) return choice;
    FailWrongImages();
  }

  Choice ByPosition() const {
    if (names_.size() == 1) return Choice(images_.size(), names_.data());
    if (names_.size() != images_.size()) {
      FailIn(given_, "{} for {}, and no id is an image's name",
             Plural(names_.size(), "observation"), Plural(images_.size(), "image"));
    }
    if (names_.front().file != names_.back().file) {
      FailIn(given_, "observations with no ids must be in one file");
    }
    Choice choice;
    for (const NamedObservation& named : names_) choice.push_back(&named);
    return choice;
  }

  // An image and an observation belong together if each fits the other better than any alternative.
  Choice ByName() const {
    std::multimap<std::string, const NamedObservation*> by_name;
    for (const NamedObservation& named : names_) by_name.emplace(named.name, &named);
    Choice choice;
    std::map<const NamedObservation*, MatchQuality> best_quality;
    for (size_t i = 0; i < images_.size(); ++i) {
      const NamedObservation* named = choice.emplace_back(BestFor(i, by_name));
      if (named)
        best_quality[named] = std::max(best_quality[named], QualityOf(*named, full_paths_[i]));
    }
    std::map<const NamedObservation*, fs::path> owners;
    for (size_t i = 0; i < images_.size(); ++i) {
      if (!choice[i]) continue;
      if (QualityOf(*choice[i], full_paths_[i]) < best_quality[choice[i]]) {
        choice[i] = nullptr;
      } else if (owners.emplace(choice[i], full_paths_[i]).first->second != full_paths_[i]) {
        FailAmbiguous(i);
      }
    }
    return choice;
  }

  const NamedObservation* BestFor(
      size_t index, const std::multimap<std::string, const NamedObservation*>& by_name) const {
    const fs::path& image = full_paths_[index];
    std::multimap<MatchQuality, const NamedObservation*, std::greater<>> ranked;
    for (const std::string& name : std::set{image.filename().string(), image.stem().string()}) {
      for (auto [it, end] = by_name.equal_range(name); it != end; ++it) {
        const NamedObservation* named = it->second;
        if (!RefersToOtherImage(*named, image)) ranked.emplace(QualityOf(*named, image), named);
      }
    }
    if (ranked.empty()) return nullptr;
    if (ranked.count(ranked.begin()->first) > 1) FailAmbiguous(index);
    return ranked.begin()->second;
  }

  // A bare number is the one in an image's name, or else counts the images.
  Choice ByNumber() const {
    std::map<uint64_t, const NamedObservation*> by_number;
    for (const NamedObservation& named : names_) {
      const auto id = SplitNumber(named.name);
      if (!id || !id->prefix.empty() || HasImageExtension(named.name)) FailWrongImages();
      if (!by_number.emplace(id->number, &named).second) {
        FailIn(given_, "two observations have the id {}", id->number);
      }
    }
    Choice choice;
    std::set<const NamedObservation*> chosen;
    for (const auto& own : numbers_) {
      const auto found = own ? by_number.find(own->number) : by_number.end();
      choice.push_back(found == by_number.end() ? nullptr : found->second);
      if (choice.back()) chosen.insert(choice.back());
    }
    const size_t count = images_.size();
    const uint64_t first = by_number.begin()->first, last = by_number.rbegin()->first;
    if (chosen.size() == count && by_number.size() == count) return choice;
    // COCO's results call 000000000139.jpg 139. A count of frames would start at 0 or 1.
    const auto is_bare = [](const auto& own) { return own && own->prefix.empty(); };
    if (!chosen.empty() && first > 1 && last > count && std::ranges::all_of(numbers_, is_bare) &&
        chosen.size() + std::ranges::count(choice, nullptr) == count) {
      return choice;
    }
    const bool counts_images = by_number.size() == count && first <= 1 && last - first + 1 == count;
    if (!counts_images || !ImagesAreInOrder(/*without_gaps=*/!chosen.empty())) {
      FailIn(given_, "cannot tell which image has the number {}; use the images' names as ids",
             first);
    }
    choice.clear();
    for (const auto& [number, named] : by_number) choice.push_back(named);
    return choice;
  }

  // A shell puts img_10 before img_2, and whatever counted the images may not have.
  bool ImagesAreInOrder(bool without_gaps) const {
    for (size_t i = 1; i < numbers_.size(); ++i) {
      const auto &before = numbers_[i - 1], &own = numbers_[i];
      if (!before || !own || before->prefix != own->prefix) {
        if (without_gaps) return false;
      } else if (own->number <= before->number ||
                 (without_gaps && own->number != before->number + 1)) {
        return false;
      }
    }
    return true;
  }

  bool IsNumberedLikeAnImage(const std::string& name) const {
    const auto numbered = SplitNumber(name);
    return numbered && std::ranges::any_of(numbers_, [&](const auto& own) {
             return own && own->prefix == numbered->prefix;
           });
  }

  // Whether some observation names an image that lies in a folder with one of ours.
  bool NamesSiblingImages() const {
    std::set<fs::path> folders;
    for (const fs::path& image : full_paths_) folders.insert(image.parent_path());
    std::multimap<std::string, fs::path> siblings;
    for (const fs::path& folder : folders) {
      std::error_code error;
      for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
           entry.increment(error)) {
        const fs::path& path = entry->path();
        if (!HasImageExtension(path)) continue;
        siblings.emplace(path.stem(), path);
        siblings.emplace(path.filename(), path);
      }
    }
    return std::ranges::any_of(names_, [&](const NamedObservation& named) {
      const auto [first, last] = siblings.equal_range(named.name);
      return std::any_of(first, last,
                         [&](auto& image) { return !RefersToOtherImage(named, image.second); });
    });
  }

  [[noreturn]] void FailAmbiguous(size_t index) const {
    FailIn(given_, "cannot tell which observation is that of {}; use paths as ids",
           images_[index].string());
  }

  [[noreturn]] void FailWrongImages() const {
    FailIn(given_, "its observations are of other images, such as {}",
           (names_[0].folder / names_[0].name).string());
  }

  const GivenObservations& given_;
  const std::vector<fs::path>& images_;
  std::vector<NamedObservation> names_;
  std::vector<fs::path> full_paths_;
  std::vector<std::optional<Numbered>> numbers_;  // Those in the images' names.
};

}  // namespace

ImageObjects MatchImages(const GivenObservations& given, const std::vector<fs::path>& images) {
  if (images.empty()) return {};
  return ImageMatcher(given, images).Match();
}

}  // namespace placegraph::matching
