#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/error.hpp"
#include "placegraph/matrix.hpp"

// Looking into a graph. Every call fails by throwing placegraph::Error, and every result owns what
// is in it. Link placegraph::explore.
namespace placegraph {

// A scene and its images, which is A[s]; or an object, and the images that show it.
struct NodeFigures {
  std::string name;
  uint64_t images = 0;
};

struct GraphInfo {
  std::vector<NodeFigures> scenes;  // Both in order of name.
  std::vector<NodeFigures> objects;
  uint64_t images = 0;
  size_t edges = 0;
  uint32_t format_version = 0;
  std::string credit;
  size_t stated_edges = 0;  // Those that tables give. `edges` are the counted ones.
};

// One object in one scene. The counts are 0 if it is only stated.
struct EdgeFigures {
  std::string scene;
  std::string object;
  uint64_t scene_images = 0;
  uint64_t images = 0;     // Those of them that show the object.
  uint64_t instances = 0;  // B[o,s].
  double presence = 0;     // images / scene_images.
  double per_image = 0;    // B'[o,s].
  double share = 0;        // C[o,s].
  double elsewhere = 0;    // The share of all other scenes' images that show the object.
  double chance = 0;       // That one more image of the scene shows it.
  double stated = 0;       // The share of the scene's images that a table gives it, or 0.
};

struct Whereabouts {
  std::string object;
  bool is_stand_in = false;         // The graph lacks what was asked for, and this is the nearest.
  std::vector<EdgeFigures> scenes;  // All that have shown it, by falling `chance`.
};

// Each list has its best entry first.
struct SceneDescription {
  struct Similar {
    std::string scene;
    double similarity = 0;            // Above 0, and 1 for the same objects equally often.
    std::vector<std::string> shared;  // Up to three objects that add most to it.
  };

  NodeFigures scene;
  size_t objects = 0;                // The different objects seen in it.
  std::vector<EdgeFigures> typical;  // In most of its images.
  std::vector<EdgeFigures> telling;  // Common here, and at most half as common elsewhere.
  std::vector<Similar> similar;
  std::string kind_of;  // The scene that it is a kind of, if any.
};

// A part of a graph. Its figures are still computed over the whole graph.
struct GraphPart {
  std::vector<std::string> scenes;  // Scenes and branches; empty for all.
  size_t top = 0;                   // Only each scene's most distinctive objects; 0 for all.
};

struct SparseMatrix {
  struct Row {
    std::string object;
    std::vector<MatrixCell> cells;  // Those that are not zero.
  };

  std::vector<NodeFigures> columns;
  std::vector<Row> rows;
};

enum class ExportFormat { kGraphMl, kDot, kCsv, kNeo4j, kPack };

struct Exported {
  std::string bytes;  // If no path was given.
  size_t scenes = 0;
  size_t objects = 0;
  size_t edges = 0;
};

// It reads its graph once, so any number of threads may use one, and copies share their memory.
// Names may be in any spelling; one that the graph lacks is kNotFound, with suggestions.
class Explorer {
 public:
  // A graph's folder or a pack. Empty for the built-in graph.
  explicit Explorer(const std::filesystem::path& graph = {});

  GraphInfo Info() const;

  // `scenes` are the scenes and branches to choose among; none for all.
  Whereabouts Where(std::string_view object, const std::vector<std::string>& scenes = {}) const;

  // `top` bounds each list.
  SceneDescription Describe(std::string_view scene, size_t top = 8) const;

  // Of the counts alone.
  SparseMatrix Tabulate(Matrix matrix, const GraphPart& part = {}) const;

  // Writes to `path`, replacing only an earlier export of that format. kNeo4j needs a folder's
  // path, and kPack is always of the whole graph.
  Exported Export(ExportFormat format, const std::filesystem::path& path = {},
                  const GraphPart& part = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace placegraph
