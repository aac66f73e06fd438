#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/base/output.hpp"
#include "graph/explore/links.hpp"

namespace placegraph {

// In every format a node's id is "s" or "o" and its number, so a scene and an object may share a
// name. Control characters are written as escapes; GraphML and CSV keep line feeds and tabs.
std::string ToGraphMl(const Graph& graph, const Part& part);
std::string ToDot(const Graph& graph, const Part& part);
std::string ToCsv(const Graph& graph, const Part& part);

// How each export starts, so that only an earlier export is ever overwritten.
inline constexpr OutputKind kGraphMlExport = {
    "a GraphML export",
    "<?xml version=\"1.0\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
    "  <key id=\"kind\""};
inline constexpr OutputKind kDotExport = {"a dot export", "graph placegraph {\n"};
inline constexpr OutputKind kCsvExport = {
    "a CSV export", "scene,object,scene_images,images,instances,per_image,share"};

struct ExportedFile {
  std::string name;
  std::string contents;
};

// The files that neo4j-admin imports: scenes.csv, objects.csv, contains.csv and stated.csv.
std::vector<ExportedFile> ToNeo4j(const Graph& graph, const Part& part);

// A quoted CSV field. What a spreadsheet would run as a formula gets an apostrophe in front, and so
// does a leading apostrophe, so that taking one off always gives the name back.
std::string CsvField(std::string_view name);

}  // namespace placegraph
