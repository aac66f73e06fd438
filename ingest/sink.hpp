#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/fail.hpp"
#include "graph/labels.hpp"
#include "ingest/formats.hpp"
#include "ingest/nearby_labels.hpp"
#include "ingest/scenes.hpp"
#include "ingest/table/column_names.hpp"
#include "placegraph/read.hpp"

namespace placegraph {

// For formats in which an image's rows may lie anywhere, so that all are held until the end.
inline constexpr size_t kMaxHeldRows = 20'000'000;

// The file is no annotations at all: passed over in a folder, an error if it was named.
class NotAnnotations : public Error {
 public:
  explicit NotAnnotations(const std::string& cause, std::string_view why = "not annotations")
      : Error(kBadInput, cause), why_(why) {}

  std::string_view why() const { return why_; }

 private:
  std::string_view why_;
};

// A fault that already names its place, and that skip_bad does not pass.
class Stop : public Error {
 public:
  explicit Stop(const std::string& message) : Error(kBadInput, message) {}
};

// Where all readers put what they read. It does what is the same for every format: numbered
// classes, the minimum score, scenes, limits, bad records and the summary.
class Sink {
 public:
  Sink(const ReadOptions& options, std::function<void(Record&)> visit);

  void ReadFile(const std::filesystem::path& file, bool in_folder);

  // Runs `read`, and returns false if it met bad input that is to be skipped.
  template <typename Action>
  bool Try(size_t line, Action read) {
    const size_t outer = std::exchange(line_, line);
    bool is_good = true;
    try {
      read();
    } catch (const Error&) {
      PassOrThrow("record");
      is_good = false;
    }
    line_ = outer;
    return is_good;
  }

  // One record: `fill` sets the fields of an empty observation, and calls Add() for its objects.
  template <typename Fill>
  void Read(size_t line, Fill fill) {
    const bool is_good = Try(line, [&] {
      fill(Begin());
      Finish();
    });
    if (is_good) Deliver(line);
  }

  void Add(std::string_view name, uint32_t count = 1, float score = 1);

  // The name itself, unless it is a number or a code: then what the user's label table calls it.
  std::string_view ClassName(std::string_view name_or_id);

  // Says that the record is all of its file, and sets its id: the image's name, or else the file's.
  void SetImage(std::string_view image);

  // Takes the scene from an image's tags, if there is just one.
  void SetTags(const std::vector<std::string_view>& tags);

  // Readers say what they have found. Throws NotAnnotations if the user asked for another format.
  void Found(Formats formats, std::string_view name);

  void Skip(std::string_view what, std::string_view why, std::string_view name = {});

  // The line to name for a fault outside Try() and Read(); 0 is wherever the input has got to.
  void SetLine(size_t line) { line_ = line; }

  [[noreturn]] void StopForLabels(uint32_t id) const;

  const ReadOptions& options() const { return options_; }
  const ColumnNames& column_names() const { return column_names_; }
  const std::filesystem::path& file() const { return file_; }
  bool in_folder() const { return in_folder_; }
  bool has_found() const { return has_found_; }
  const std::optional<LabelTable>& labels() const { return labels_; }
  // The user's label table, or else the one that lies near the file, or null.
  const LabelTable* NearestLabels();
  FolderScenes& folders() { return scenes_.folders(); }
  void SkipFile(const std::filesystem::path& file, std::string_view why);
  const ReadSummary& summary() const { return summary_; }

 private:
  Observation& Begin();
  void Finish();
  void Deliver(size_t line);
  void PassOrThrow(std::string_view what);
  Skipped& Tally(std::string_view what, std::string_view why);
  std::string Place() const;

  const ReadOptions& options_;
  std::function<void(Record&)> visit_;
  Formats wanted_;
  ColumnNames column_names_;
  std::optional<LabelTable> labels_;
  NearbyLabels nearby_labels_;
  GivenScenes scenes_;
  std::string below_min_score_;
  ReadSummary summary_;

  std::filesystem::path file_;
  std::filesystem::path last_image_;
  bool in_folder_ = false;
  bool has_found_ = false;
  size_t line_ = 0;

  Record record_;
  // Objects are overwritten in place, and set aside when too many, so that names keep their memory.
  size_t objects_ = 0;
  std::vector<Object> spare_;
  bool is_whole_file_ = false;
  std::string doubt_;  // Why the record's own scene is not known.
};

}  // namespace placegraph
