// What `rostopic echo` and `ros2 topic echo` print: YAML messages, each followed by `---`.
#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/readers.hpp"
#include "ingest/ros/detections.hpp"
#include "ingest/ros/message_json.hpp"

namespace placegraph {
namespace {

void ReadMessage(const std::string& text, size_t line, JsonParser& parser, ReadContext& context) {
  Yaml message;
  try {
    message = ParseYaml(text, {"pose", "bbox", "source_img", "source_cloud"});
  } catch (const YamlError& error) {
    return context.log.Reject(line + error.line() - 1, error.what());
  }
  if (!context.file.has_found && context.file.in_folder &&
      std::ranges::none_of(message.items, IsListOfDetections, &Yaml::key))
    throw NotAnnotations("");
  context.records.Read(line, [&](Observation& observation) {
    ReadVisionMessage(parser.ParseUnpadded(ros::EchoToJson(message)), observation, context);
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
      CheckBytes(text.size(), kMaxLineBytes, "the message");
    } else if (!Trim(*line).empty() && !IsComment(*line)) {
      // The tools print their warnings between the messages.
      context.log.Try(input.line(),
                      [&] { context.log.Skip("line", "not part of a message", *line); });
    }
  }
  end_message();
}

}  // namespace placegraph
