#pragma once

#include "ingest/core/class_names.hpp"
#include "ingest/core/given_scenes.hpp"
#include "ingest/core/input.hpp"
#include "ingest/core/input_file.hpp"
#include "ingest/core/read_log.hpp"
#include "ingest/core/record_builder.hpp"
#include "ingest/table/column_names.hpp"
#include "placegraph/read.hpp"

namespace placegraph {
namespace ros {
class PoseTree;
}  // namespace ros

// For formats in which an image's rows may lie anywhere, so that all are buffered until the end.
inline constexpr size_t kMaxBufferedRows = 20'000'000;

// What every reader works with. Its parts refer to each other, so it must not be moved.
struct ReadContext {
  const ReadOptions& options;
  const std::function<void(Record&)>& visit;
  InputFile file = {};
  ReadLog log{options, file};
  ColumnNames columns{options.columns};
  ClassNames classes{options, file, log};
  GivenScenes scenes{options};
  RecordBuilder records{options, file, scenes, log, visit};
  struct {
    std::map<std::string, std::string> topics;  // Those read in folders, with their types.
    std::string skip_reason;                    // Why the last one was skipped.
    std::shared_ptr<ros::PoseTree> poses;
  } bags = {};
};

}  // namespace placegraph
