// What `rostopic echo` and `ros2 topic echo` print: YAML messages, each followed by `---`.
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/json_records.hpp"
#include "ingest/formats/readers.hpp"

namespace placegraph {
namespace {

void AppendString(std::string_view text, std::string& json) {
  json += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  json += '"';
}

// A message is read as JSON, so that its layouts are known in one place.
void AppendJson(const Yaml& yaml, std::string& json) {
  if (yaml.kind == Yaml::Kind::kNull) return static_cast<void>(json += "null");
  if (yaml.kind == Yaml::Kind::kText) return AppendString(yaml.text, json);
  const bool is_map = yaml.kind == Yaml::Kind::kMap;
  json += is_map ? '{' : '[';
  for (const Yaml& item : yaml.items) {
    if (&item != &yaml.items.front()) json += ',';
    if (is_map) {
      AppendString(item.key, json);
      json += ':';
    }
    AppendJson(item, json);
  }
  json += is_map ? '}' : ']';
}

void ReadMessage(const std::string& text, size_t line, JsonParser& parser, ReadContext& context) {
  Yaml message;
  try {
    message = ParseYaml(text, {"pose", "bbox", "source_img", "source_cloud"});
  } catch (const YamlError& error) {
    context.log.Try(line + error.line() - 1, [&] { throw Error(error); });
    return;
  }
  if (!context.file.has_found && context.file.in_folder && !message.Find("detections"))
    throw NotAnnotations("");
  std::string json;
  AppendJson(message, json);
  context.records.Read(line, [&](Observation& observation) {
    ReadVisionMessage(parser.ParseUnpadded(json), observation, context);
  });
}

}  // namespace

bool StartsRosMessage(std::string_view line) {
  return IsOneOf(line.substr(0, line.find(':') + 1), "header: detections:");
}

void ReadRosEcho(Input& input, ReadContext& context) {
  JsonParser parser;
  std::string text;
  size_t first_line = 0;
  const auto end_message = [&] {
    if (!text.empty()) ReadMessage(text, first_line, parser, context);
    text.clear();
  };
  while (const auto line = input.NextLine()) {
    if (Trim(*line) == "---" || line->starts_with("```")) {
      end_message();
    } else if (!text.empty() || StartsRosMessage(*line)) {
      if (text.empty()) first_line = input.line();
      text.append(*line).append("\n");
      if (text.size() > kMaxLineBytes) {
        Fail(kBadInput, "the message is past the limit of {} MiB", kMaxLineBytes >> 20);
      }
    } else if (!Trim(*line).empty() && !IsRemark(*line)) {
      // The tools print their warnings between the messages.
      context.log.Try(input.line(),
                      [&] { context.log.Skip("line", "not part of a message", *line); });
    }
  }
  end_message();
}

}  // namespace placegraph
