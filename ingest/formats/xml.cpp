// LabelMe and SUN, Pascal VOC, and CVAT for images.
#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <set>

#include "graph/base/text.hpp"
#include "ingest/core/read_context.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/readers.hpp"

namespace placegraph {
namespace {

using Node = pugi::xml_node;

constexpr size_t kMaxXmlBytes = size_t{256} << 20;
constexpr size_t kMaxXmlNodes = 20'000'000;  // Tags and attributes, which take 40 to 64 bytes each.

Node Child(Node parent, std::string_view name) {
  return parent.find_child([&](Node child) { return EqualNoCase(child.name(), name); });
}

std::string_view Text(Node node) {
  // A name may stand in CDATA, after spaces.
  for (const Node child : node.children()) {
    if (const std::string_view text = Strip(child.value()); !text.empty()) return text;
  }
  return {};
}

std::string_view Attribute(Node node, std::string_view name) {
  return Strip(
      node.find_attribute([&](auto found) { return EqualNoCase(found.name(), name); }).value());
}

// Tools that label with a model add its score.
std::string_view ScoreText(Node object) {
  const Node score = Child(object, "score");
  return Text(score ? score : Child(object, "confidence"));
}

// Gives the lines of offsets that come in order.
class Lines {
 public:
  explicit Lines(std::string_view text) : text_(text) {}

  size_t At(ptrdiff_t offset) {
    const size_t end = std::clamp<ptrdiff_t>(offset, counted_, std::ssize(text_));
    line_ += std::ranges::count(text_.substr(counted_, end - counted_), '\n');
    counted_ = end;
    return line_;
  }

 private:
  std::string_view text_;
  size_t counted_ = 0;
  size_t line_ = 1;
};

// LabelMe and Pascal VOC differ only in their shapes. LabelMe's parts are objects of their own,
// while VOC's body parts are <part>s inside their person.
void ReadAnnotation(Node root, Lines& lines, ReadContext& context) {
  context.file.Found(kLabelme | kVoc, "LabelMe or Pascal VOC XML");
  context.records.Read(lines.At(root.offset_debug()), [&](Observation& observation) {
    context.records.SetImage(Text(Child(root, "filename")));
    // SUN's folder is its category, while the description is free text.
    observation.scene = context.scenes.folders().FromMentionedFolder(Text(Child(root, "folder")));
    if (observation.scene.empty()) observation.scene = Text(Child(root, "scenedescription"));
    if (observation.scene.empty()) observation.scene = Text(Child(root, "scene"));
    for (const Node object : root.children()) {
      if (!EqualNoCase(object.name(), "object")) continue;
      const std::string_view name = Text(Child(object, "name"));
      if (IsOneOf(Text(Child(object, "deleted")), "1 true yes")) {
        context.log.Skip("object", "marked as deleted", name);
      } else if (const std::string_view score = ScoreText(object); !score.empty()) {
        context.records.Add(name, 1, Score(ParseNumber(score), name));
      } else {
        context.records.Add(name);
      }
    }
  });
}

void ReadCvatImage(Node image, Observation& observation, ReadContext& context) {
  // A project's subsets may each have an image of one name.
  const std::string_view subset = Attribute(image, "subset");
  if (!subset.empty() && subset != "default") observation.id.append(subset).append("/");
  observation.id += Attribute(image, "name");
  std::vector<std::string_view> tags;
  std::string_view scene;
  std::set<std::pair<std::string, std::string_view>> groups;
  for (const Node shape : image.children()) {
    if (shape.type() != pugi::node_element) continue;
    const std::string_view label = Attribute(shape, "label"), group = Attribute(shape, "group_id");
    if (!EqualNoCase(shape.name(), "tag")) {
      if (group.empty() || group == "0" || groups.emplace(SpellingKey(label), group).second)
        context.records.Add(label);
    } else if (IsOneOf(SpellingKey(label), "scene room place roomtype")) {
      scene = Text(Child(shape, "attribute"));
    } else {
      tags.push_back(label);
    }
  }
  context.records.SetTags(scene.empty() ? tags : std::vector{scene});
}

void ReadCvat(Node root, Lines& lines, ReadContext& context) {
  context.file.Found(kCvat, "CVAT XML");
  for (const Node child : root.children()) {
    const size_t line = lines.At(child.offset_debug());
    if (EqualNoCase(child.name(), "image")) {
      context.records.Read(
          line, [&](Observation& observation) { ReadCvatImage(child, observation, context); });
    } else if (EqualNoCase(child.name(), "track")) {
      context.log.Reject(line, "this is CVAT for video; export as CVAT for images");
    }
  }
}

// Empty if the XML declaration names none.
std::string DeclaredEncoding(std::string_view text) {
  pugi::xml_document start;
  start.load_buffer(text.data(), std::min<size_t>(text.size(), 200), pugi::parse_declaration,
                    pugi::encoding_utf8);
  return start.child("xml").attribute("encoding").value();
}

}  // namespace

void ReadXml(Input& input, ReadContext& context) {
  std::string_view text = input.Rest(kMaxXmlBytes);
  const auto nodes = std::ranges::count_if(text, [](char c) { return c == '<' || c == '='; });
  CheckLimit(nodes, kMaxXmlNodes, "the file", "tags and attributes");
  // An editor that saves as UTF-8 leaves the old declaration, so UTF-8 is tried first.
  std::string decoded;
  if (!IsUtf8(text)) {
    try {
      text = decoded = DecodeText(text, DeclaredEncoding(text));
    } catch (const Error& error) {
      Fail(kBadInput, "{}; save the file as UTF-8, or give `encoding`", error.what());
    }
  }
  Lines lines(text);
  pugi::xml_document document;
  const auto parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const Node first = document.document_element();
  const auto is_cvat = [](Node root) {
    return EqualNoCase(root.name(), "annotations") &&
           (Child(root, "image") || Child(root, "meta") || Child(root, "track"));
  };
  if (first && !EqualNoCase(first.name(), "annotation") && !is_cvat(first) &&
      (parsed || !EqualNoCase(first.name(), "annotations"))) {
    throw NotAnnotations(
        fmt::format("<{}> is not LabelMe, Pascal VOC or CVAT XML", Excerpt(first.name())));
  }
  if (!parsed) {
    context.log.Reject(lines.At(parsed.offset),
                       fmt::format("not valid XML: {}", parsed.description()));
    return context.file.Found(kLabelme | kVoc | kCvat, "XML");
  }
  for (const Node root : document.children()) {
    if (root.type() == pugi::node_doctype &&
        std::string_view(root.value()).find("<!ENTITY") != std::string_view::npos) {
      Fail(kBadInput,
           "the file declares XML entities, which are not expanded; write out their text");
    }
    if (EqualNoCase(root.name(), "annotation")) ReadAnnotation(root, lines, context);
    if (is_cvat(root)) ReadCvat(root, lines, context);
  }
}

}  // namespace placegraph
