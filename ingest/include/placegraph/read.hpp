#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "placegraph/observation.hpp"

namespace placegraph {

// Things of one kind that were passed over.
struct Skipped {
  size_t count = 0;
  std::string what;      // "file", "record", "object", "detection", "row", "column" or "value".
  std::string why;       // Such as "not annotations".
  std::string example;   // Where the first one is.
  bool routine = false;  // True for detections below the minimum score.
};

struct ReadSummary {
  size_t files = 0;
  size_t observations = 0;
  std::vector<Skipped> skipped;
};

// Where a room of a scene graph lies.
struct RoomNode {
  uint64_t id = 0;
  bool is_named = false;  // Otherwise its observation's id is only a symbol, such as "R(3)".
  std::optional<std::array<double, 3>> position;
  std::vector<uint64_t> neighbours;
};

struct ReadOptions {
  double min_score = 0.25;  // Detections that score less are dropped.
  std::string labels;       // Names numbered classes: "coco80", "coco91" or a file.
  std::string format;       // One of FormatNames(). By default the content tells.
  std::string encoding;     // As iconv names it, for text with no byte-order mark. Default: UTF-8.
  bool skip_bad = false;    // Go on past a record or file that cannot be read.

  // What a table's columns or JSON keys hold, where their names do not tell: {"class_p", "score"}.
  // The roles are those of ColumnRoles(). A name that a file lacks has no effect on it.
  std::map<std::string, std::string> columns;

  // At most one of these three. It takes the place of the scenes that the files name.
  std::string scene;
  bool scene_from_folder = false;
  std::filesystem::path scene_table;  // Two columns: image and scene.

  bool require_scene = false;  // An observation without a scene is then a bad record.

  std::string topic;  // The one to read in a bag. By default, its only topic of detections.

  // Gives a photograph's evidence, as in `engine.See(LoadImage(path)).frame`. With it, photographs
  // that are named are read, and so are those of a folder that has no annotations.
  std::function<Frame(const std::filesystem::path& photograph)> see;

  // Called before a read that has to wait for more input, as on a live pipe.
  std::function<void()> before_wait;
  // Hears the file, line and fault of all that skip_bad passes, as it happens.
  std::function<void(const std::string& message)> on_bad_record;
  // Hears the summary when all has been read.
  std::function<void(const ReadSummary&)> on_end;
  // Hears of each room of a scene graph, just before its observation is visited.
  std::function<void(const RoomNode&)> on_room;
};

// An observation, and where it was read.
struct Record {
  Observation observation;
  std::string file;  // As the user named it, or its folder; "-" for standard input.
  size_t line = 0;
};

// Calls `visit` with each observation in the files and folders, in order, as soon as it has been
// read. The path "-" is standard input. A file that is reached twice is read once. The record is
// reused for the next call; `visit` may move from its observation. Throws kNotFound, kBadOption, or
// kBadInput with the file and line; that also goes for a kBadInput that `visit` throws.
ReadSummary ReadObservations(const std::vector<std::filesystem::path>& paths,
                             const ReadOptions& options, const std::function<void(Record&)>& visit);

std::vector<std::string> FormatNames();
std::vector<std::string> ColumnRoles();

// "Skipped 2 files: not annotations (first: rooms/a.jpg)"
std::string ToText(const Skipped& skipped);

}  // namespace placegraph
