#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "engine/perception/given/names.hpp"
#include "engine/perception/given/object_matching.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph::matching {
namespace {

namespace fs = std::filesystem;

// For each observation, the index of its frame.
using Indices = std::vector<size_t>;

bool IsFrameNumber(std::string_view name) {
  const auto numbered = SplitNumber(name);
  return numbered && IsGenericPrefix(numbered->prefix);
}

// The frame at `t`, if `t` is much nearer to it than to any other.
std::optional<size_t> FrameAt(double t, const std::vector<double>& times) {
  if (times.empty()) return std::nullopt;
  size_t index = std::ranges::lower_bound(times, t) - times.begin();
  if (index == times.size() || (index > 0 && t - times[index - 1] < times[index] - t)) --index;
  double gap = 0.1;
  if (index > 0) gap = std::min(gap, times[index] - times[index - 1]);
  if (index + 1 < times.size()) gap = std::min(gap, times[index + 1] - times[index]);
  return std::abs(t - times[index]) < gap / 3 ? std::optional(index) : std::nullopt;
}

class VideoMatcher {
 public:
  VideoMatcher(const GivenObservations& given, const fs::path& video)
      : given_(given), video_(video), names_(Names(given)) {}

  FrameObjects Match(const std::function<std::vector<double>()>& frame_times) {
    if (IsSingleUnnamed(given_, names_)) names_[0].name.clear();
    DropOtherVideos();
    ReadNumbers();
    if (names_.size() == 1 && numbers_.empty() && !names_[0].observation->t) {
      return {.otherwise = EvidenceIn(*names_[0].observation)};
    }
    times_ = frame_times();
    const auto by_time = ByTime();
    const Indices indices = by_time ? *by_time : numbers_.empty() ? ByPosition() : ByNumber();
    FrameObjects objects;
    for (size_t i = 0; i < names_.size(); ++i) {
      objects.by_index[indices[i]] = EvidenceIn(*names_[i].observation);
    }
    return objects;
  }

 private:
  bool IsVideoName(const fs::path& name) const {
    return name == video_.stem() || name == video_.filename();
  }

  // "walk_" and "walk_frame_" are walk.mp4's, but "walk_2_" and "walk2" are not.
  bool IsVideoPrefix(std::string_view prefix) const {
    return std::ranges::any_of(std::array{video_.stem(), video_.filename()}, [&](auto& name) {
      const size_t size = name.native().size();
      return prefix.starts_with(name.native()) && prefix.size() > size &&
             IsSeparator(prefix[size]) && IsGenericPrefix(prefix.substr(size + 1));
    });
  }

  // Beside 2.mp4, the id 2 is still a frame's. In a folder, walk.txt is some one picture's.
  bool NamesWholeVideo(const NamedObservation& named) const {
    if (!IsVideoName(named.name)) return false;
    if (named.is_named_by_file && named.file == given_.source) return true;
    return !IsFrameNumber(named.name) &&
           !(named.is_named_by_file && HasExtension(named.file, ".txt"));
  }

  bool NamesThisVideo(const NamedObservation& named) const {
    const auto numbered = SplitNumber(named.name);
    if ((numbered && IsVideoPrefix(numbered->prefix)) || NamesWholeVideo(named)) return true;
    const bool is_in_video_file = !named.is_named_by_file && IsVideoName(named.file.stem());
    return (named.name.empty() || IsFrameNumber(named.name)) &&
           (is_in_video_file || IsInVideoFolder(named));
  }

  bool IsInVideoFolder(const NamedObservation& named) const {
    return std::ranges::any_of(named.folder, [&](auto& part) { return IsVideoName(part); });
  }

  // A detector that was run over a folder leaves the files of all its videos side by side.
  void DropOtherVideos() {
    const auto is_ours = [&](const NamedObservation& named) { return NamesThisVideo(named); };
    if (std::ranges::any_of(names_, is_ours)) {
      // Those in a file with ours are kept if they have no id, since they may be ours too.
      std::set<fs::path> our_files;
      for (const NamedObservation& named : names_) {
        if (is_ours(named)) our_files.insert(named.file);
      }
      std::erase_if(names_, [&](const NamedObservation& named) {
        return !is_ours(named) && !(named.name.empty() && our_files.contains(named.file));
      });
      return;
    }
    // Frames that are only numbered must all be in one place, which is named after no other video.
    for (const NamedObservation& named : names_) {
      const bool is_generic_file = named.file == given_.source || IsGenericStem(named.file);
      const bool is_in_place = named.is_named_by_file
                                   ? named.folder.empty()
                                   : is_generic_file && named.file == names_[0].file;
      if (!is_in_place || named.folder != names_[0].folder) FailWrongVideo(named);
    }
  }

  void ReadNumbers() {
    std::set<uint64_t> taken;
    for (const NamedObservation& named : names_) {
      if (named.name.empty()) continue;
      if (NamesWholeVideo(named)) {
        // A table takes rows with one name for one picture, whatever its other columns say.
        if (!named.is_named_by_file && HasExtension(named.file, ".csv .tsv .tab")) {
          Fail(kBadInput, "{}: its rows go by the video's name; keep only the column of frames",
               named.file.string());
        }
        continue;
      }
      const auto numbered = SplitNumber(named.name);
      if (!numbered || !(IsGenericPrefix(numbered->prefix) || IsVideoPrefix(numbered->prefix))) {
        FailWrongVideo(named);
      }
      if (!taken.insert(numbered->number).second) {
        FailIn(given_, "two observations are of frame {}", numbered->number);
      }
      numbers_.push_back(numbered->number);
      is_from_save_txt_ &=
          named.is_named_by_file && HasExtension(named.file, ".txt") &&
          named.name == fmt::format("{}_{}", video_.stem().string(), numbered->number);
    }
    if (!numbers_.empty() && numbers_.size() != names_.size()) {
      FailIn(given_, "some observations have a frame's number and some have none");
    }
  }

  // Nothing unless each observation has the time of a frame of its own.
  std::optional<Indices> ByTime() const {
    Indices indices;
    std::set<size_t> taken;
    for (const NamedObservation& named : names_) {
      const auto t = named.observation->t;
      const auto index = t ? FrameAt(*t, times_) : std::nullopt;
      if (!index || !taken.insert(*index).second) return std::nullopt;
      indices.push_back(*index);
    }
    if (indices.empty()) return std::nullopt;
    return indices;
  }

  Indices ByPosition() const {
    if (names_.size() != times_.size()) {
      const bool are_timed = !names_.empty() && names_[0].observation->t;
      FailIn(given_, "{} for the {} of {}, with no frame numbers as ids{}",
             Plural(names_.size(), "observation"), Plural(times_.size(), "frame"), video_.string(),
             are_timed ? ", and times that are not those of its frames" : "");
    }
    Indices indices;
    for (size_t i = 0; i < names_.size(); ++i) {
      const auto t = names_[i].observation->t;
      if (i > 0 && t && t < names_[i - 1].observation->t) {
        FailIn(given_, "the observations are not in the order of time");
      }
      indices.push_back(i);
    }
    return indices;
  }

  Indices ByNumber() const {
    const uint64_t first_number = FirstFrameNumber();
    Indices indices;
    for (const uint64_t number : numbers_) {
      if (number - first_number >= times_.size()) {
        FailIn(given_, "it has a frame {}, but {} has {}, numbered from {}", number,
               video_.string(), Plural(times_.size(), "frame"), first_number);
      }
      indices.push_back(number - first_number);
    }
    if (indices.size() < times_.size()) CheckTimeDrift(indices);
    return indices;
  }

  uint64_t FirstFrameNumber() const {
    const auto [lowest, highest] = std::ranges::minmax(numbers_);
    if (lowest == 0) return 0;
    if (is_from_save_txt_ || highest >= times_.size()) return 1;
    FailIn(given_,
           "cannot tell whether its frames are numbered from 0 or from 1; add an observation, "
           "even an empty one, for frame 0 or for the last frame, {}",
           times_.size());
  }

  // Numbers may count only the frames that a detector looked at, which their times then show.
  void CheckTimeDrift(const Indices& indices) const {
    double lowest = std::numeric_limits<double>::infinity(), highest = -lowest;
    for (size_t i = 0; i < names_.size(); ++i) {
      if (const auto t = names_[i].observation->t) {
        lowest = std::min(lowest, *t - times_[indices[i]]);
        highest = std::max(highest, *t - times_[indices[i]]);
      }
    }
    constexpr double kMaxDriftSeconds = 0.1;
    if (highest - lowest > kMaxDriftSeconds) {
      FailIn(given_, "its times are not those of the frames with its numbers in {}",
             video_.string());
    }
  }

  [[noreturn]] void FailWrongVideo(const NamedObservation& named) const {
    FailIn(given_, "{} is not known to be of {}; name a frame as in {}_1, or by its number",
           named.is_named_by_file || named.file != given_.source ? named.file.string()
                                                                 : named.observation->id,
           video_.string(), video_.stem().string());
  }

  const GivenObservations& given_;
  const fs::path& video_;
  std::vector<NamedObservation> names_;
  std::vector<uint64_t> numbers_;  // One for each of names_, or none.
  bool is_from_save_txt_ = true;   // Ultralytics numbers those files from 1.
  std::vector<double> times_;
};

}  // namespace

FrameObjects MatchVideo(const GivenObservations& given, const fs::path& video,
                        const std::function<std::vector<double>()>& frame_times) {
  return VideoMatcher(given, video).Match(frame_times);
}

FrameObjects MatchCamera(const GivenObservations& given) {
  if (!IsSingleUnnamed(given, Names(given)) || given.all[0].observation.t) {
    FailIn(given, "a camera takes only one observation, with no id or time, for all frames");
  }
  return {.otherwise = EvidenceIn(given.all[0].observation)};
}

}  // namespace placegraph::matching
