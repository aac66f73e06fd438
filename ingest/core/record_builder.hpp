#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/core/given_scenes.hpp"
#include "ingest/core/read_log.hpp"

namespace placegraph {

// Puts each observation together, checks it, and hands it to the caller.
class RecordBuilder {
 public:
  RecordBuilder(const ReadOptions& options, const InputFile& file, GivenScenes& scenes,
                ReadLog& log, const std::function<void(Record&)>& visit);

  // One record: `fill` sets the fields of an empty observation, and calls Add() for its objects.
  template <typename Fill>
  void Read(size_t line, Fill fill) {
    const bool is_good = log_.Try(line, [&] {
      fill(Begin());
      if (!is_discarded_) Finish();
    });
    if (is_good && !is_discarded_) Emit(line);
  }

  // These drop what scores below the minimum.
  void Add(std::string_view name, uint32_t count = 1, float score = 1);
  void Add(Sign sign);

  // Says that the record is all of its file, and sets its id: the image's name, or else the file's.
  void SetImage(std::string_view image);

  // Drops the record, and counts it as skipped.
  void Discard(std::string_view why);

  // For the error, if a scene is required and the options give none.
  void SetNoScene(std::string_view why) { why_no_scene_ = why; }

  // Takes the scene from an image's tags, if there is just one.
  void SetTags(const std::vector<std::string_view>& tags);

 private:
  Observation& Begin();
  void Finish();
  void Emit(size_t line);

  const ReadOptions& options_;
  const InputFile& file_;
  GivenScenes& scenes_;
  ReadLog& log_;
  const std::function<void(Record&)>& visit_;
  std::string below_min_score_;
  std::filesystem::path last_image_;

  Record record_;
  // Objects are reused between records, to avoid allocating their names again.
  size_t objects_ = 0;
  std::vector<Object> spare_;
  bool is_whole_file_ = false;
  bool is_discarded_ = false;
  std::string why_no_scene_;
};

}  // namespace placegraph
