#include "graph/explore/export.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "graph/base/text.hpp"

namespace placegraph {
namespace {

std::string SceneNodeId(SceneId scene) { return fmt::format("s{}", scene); }
std::string ObjectNodeId(ObjectId object) { return fmt::format("o{}", object); }

// Printable, but for line feeds and tabs.
std::string PrintableLines(std::string_view text) {
  std::string shown;
  for (size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;) {
    shown += Printable(text.substr(0, end)) + text[end];
    text.remove_prefix(end + 1);
  }
  return shown + Printable(text);
}

// XML has no way to write these two code points.
std::string WithoutNonCharacters(std::string text) {
  return ReplaceAll(ReplaceAll(std::move(text), "\ufffe", "\\ufffe"), "\uffff", "\\uffff");
}

// Graphviz reads backslash sequences and HTML entities even in a quoted label.
std::string DotLabel(std::string_view name) {
  const std::string text = ReplaceAll(WithoutNonCharacters(Printable(name)), "\\", "\\\\");
  return '"' + ReplaceAll(ReplaceAll(text, "\"", "\\\""), "&", "&amp;") + '"';
}

template <typename Value>
void AddData(pugi::xml_node element, const char* key, const Value& value) {
  pugi::xml_node data = element.append_child("data");
  data.append_attribute("key") = key;
  data.text() = fmt::format("{}", value).c_str();
}

void AddKey(pugi::xml_node root, const char* owner, const char* name, const char* type) {
  pugi::xml_node key = root.append_child("key");
  key.append_attribute("id") = name;
  key.append_attribute("for") = owner;
  key.append_attribute("attr.name") = name;
  key.append_attribute("attr.type") = type;
}

pugi::xml_node AddNode(pugi::xml_node body, const std::string& id, std::string_view kind,
                       std::string_view name) {
  pugi::xml_node node = body.append_child("node");
  node.append_attribute("id") = id.c_str();
  AddData(node, "kind", kind);
  AddData(node, "name", WithoutNonCharacters(PrintableLines(name)));
  return node;
}

std::string CsvCounts(const Graph& graph, const Link& link) {
  return fmt::format("{},{},{},{}", link.images, link.instances, graph.PerImage(link), link.share);
}

}  // namespace

std::string CsvField(std::string_view name) {
  std::string text = PrintableLines(name);
  const size_t first = text.find_first_not_of(" \t\n");
  if (first != std::string::npos && text.find_first_of("=+-@'") == first) text.insert(0, "'");
  std::string field(2 * text.size() + 2, '\0');
  field.resize(csv_write(field.data(), field.size(), text.data(), text.size()));
  return field;
}

std::string ToGraphMl(const Graph& graph, const Part& part) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("graphml");
  root.append_attribute("xmlns") = "http://graphml.graphdrawing.org/xmlns";
  AddKey(root, "node", "kind", "string");
  AddKey(root, "node", "name", "string");
  AddKey(root, "node", "scene_images", "long");
  AddKey(root, "edge", "images", "long");
  AddKey(root, "edge", "instances", "long");
  AddKey(root, "edge", "per_image", "double");
  AddKey(root, "edge", "share", "double");
  AddKey(root, "edge", "stated", "double");
  pugi::xml_node body = root.append_child("graph");
  body.append_attribute("edgedefault") = "undirected";
  for (const SceneId scene : part.scenes) {
    const SceneNode& node = graph.scenes[scene];
    AddData(AddNode(body, SceneNodeId(scene), "scene", node.name), "scene_images", node.images);
  }
  for (const ObjectId object : part.objects) {
    AddNode(body, ObjectNodeId(object), "object", graph.objects[object].name);
  }
  for (const Link& link : part.links) {
    pugi::xml_node edge = body.append_child("edge");
    edge.append_attribute("source") = SceneNodeId(link.scene).c_str();
    edge.append_attribute("target") = ObjectNodeId(link.object).c_str();
    AddData(edge, "images", link.images);
    AddData(edge, "instances", link.instances);
    AddData(edge, "per_image", graph.PerImage(link));
    AddData(edge, "share", link.share);
    AddData(edge, "stated", link.stated);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

std::string ToDot(const Graph& graph, const Part& part) {
  std::string dot(kDotExport.signature);
  dot +=
      "  graph [layout=neato, overlap=false, sep=\"+6\", splines=true, outputorder=edgesfirst];\n"
      "  edge [color=\"#8899aa\", len=1.6];\n"
      "  node [fontname=Helvetica, shape=box, style=filled, fillcolor=\"#1f4e79\", "
      "fontcolor=white, fontsize=16];\n";
  for (const SceneId scene : part.scenes) {
    dot +=
        fmt::format("  {} [label={}];\n", SceneNodeId(scene), DotLabel(graph.scenes[scene].name));
  }
  dot +=
      "  node [style=\"filled,rounded\", fillcolor=\"#eef3f8\", fontcolor=black, fontsize=11, "
      "height=0.3];\n";
  for (const ObjectId object : part.objects) {
    dot += fmt::format("  {} [label={}];\n", ObjectNodeId(object),
                       DotLabel(graph.objects[object].name));
  }
  for (const Link& link : part.links) {
    const bool is_counted = link.images > 0;
    const std::string tip = is_counted
                                ? fmt::format("in {} of {}", link.images,
                                              Plural(graph.scenes[link.scene].images, "image"))
                                : "stated: " + Percent(link.stated);
    dot += fmt::format("  {} -- {} [penwidth={:.2f}, tooltip=\"{}\"{}];\n", SceneNodeId(link.scene),
                       ObjectNodeId(link.object), 0.5 + 4 * link.presence, tip,
                       is_counted ? "" : ", style=dashed");
  }
  return dot + "}\n";
}

std::string ToCsv(const Graph& graph, const Part& part) {
  std::string csv = fmt::format("{},stated\n", kCsvExport.signature);
  for (const Link& link : part.links) {
    const SceneNode& scene = graph.scenes[link.scene];
    csv += fmt::format("{},{},{},{},{}\n", CsvField(scene.name),
                       CsvField(graph.objects[link.object].name), scene.images,
                       CsvCounts(graph, link), link.stated);
  }
  return csv;
}

std::vector<ExportedFile> ToNeo4j(const Graph& graph, const Part& part) {
  // By default neo4j-admin refuses a field of several lines.
  const auto field = [](std::string_view name) { return CsvField(Printable(name)); };
  std::string scenes = "id:ID,name,images:long,:LABEL\n";
  for (const SceneId scene : part.scenes) {
    scenes += fmt::format("{},{},{},Scene\n", SceneNodeId(scene), field(graph.scenes[scene].name),
                          graph.scenes[scene].images);
  }
  std::string objects = "id:ID,name,:LABEL\n";
  for (const ObjectId object : part.objects) {
    objects +=
        fmt::format("{},{},Object\n", ObjectNodeId(object), field(graph.objects[object].name));
  }
  std::string contains =
      ":START_ID,:END_ID,images:long,instances:long,per_image:double,share:double,:TYPE\n";
  std::string stated = ":START_ID,:END_ID,stated:double,:TYPE\n";
  for (const Link& link : part.links) {
    const std::string ends = SceneNodeId(link.scene) + ',' + ObjectNodeId(link.object);
    if (link.images > 0) contains += fmt::format("{},{},CONTAINS\n", ends, CsvCounts(graph, link));
    if (link.stated > 0) stated += fmt::format("{},{},STATED\n", ends, link.stated);
  }
  return {{"scenes.csv", scenes},
          {"objects.csv", objects},
          {"contains.csv", contains},
          {"stated.csv", stated}};
}

}  // namespace placegraph
