#include "engine/perception/signs/line_reader.hpp"

#include <algorithm>
#include <opencv2/dnn.hpp>

#include "engine/perception/signs/builtin_models.hpp"
#include "engine/perception/signs/pictogram_network.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"

namespace placegraph::signs {
namespace {

constexpr std::string_view kOtherScript = "\ufffd";
constexpr int kWidestLine = 40;

}  // namespace

LineReader LineReader::Builtin(const Runtime& runtime) {
  const Session session = runtime.Builtin(embedded::ReaderModel());
  std::vector<std::string> characters(2);
  for (const char c : session.Metadata("characters")) {
    c == '\n' ? void(characters.emplace_back()) : characters.back().push_back(c);
  }
  return {session, std::move(characters), /*is_paddle=*/false};
}

// The outputs are in the order of CTCLabelDecode, in PaddleX 3.7.
LineReader LineReader::Paddle(const Session& session, std::string_view yaml) {
  const Yaml settings = ParseYaml(yaml, {"Hpi"});
  const Yaml* decoding = settings.Find("PostProcess");
  const Yaml* listed = decoding ? decoding->Find("character_dict") : nullptr;
  if (!listed) Fail(kDamaged, "its settings list no characters");
  std::vector<std::string> characters(1);
  for (const Yaml& character : listed->items) characters.push_back(character.text);
  characters.emplace_back(" ");
  if (session.output_shapes()[0].back() != std::ssize(characters))
    Fail(kDamaged, "its characters do not fit it");
  return {session, std::move(characters), /*is_paddle=*/true};
}

cv::Mat LineReader::Blob(const cv::Mat& frame, const Patch& line) const {
  const Patch around = line.AroundText();
  const auto size = [&](int height, double stretch) {
    const double width =
        std::min<double>(around.width / around.height * stretch, kWidestLine) * height;
    return cv::Size(4 * std::max(height / 5, cvRound(width / 4)), height);
  };
  if (!is_paddle_) return StandardisedBlob(around.Cut(frame, size(32, 1.25)));
  return cv::dnn::blobFromImage(around.Cut(frame, size(48, 1.1)), 1 / 127.5, {},
                                cv::Scalar::all(127.5));
}

Reading LineReader::Read(const cv::Mat& frame, const Patch& line) const {
  const std::vector<float> chances = std::move(session_.Run(Blob(frame, line))[0].values);
  std::vector<std::pair<std::string_view, double>> read;
  size_t before = 0;
  for (size_t first = 0; first < chances.size(); first += characters_.size()) {
    const std::span step = std::span(chances).subspan(first, characters_.size());
    // Mostly the blank has more than half, and thousands of others need not be looked at.
    const size_t best = step[0] > 0.5F ? 0 : std::ranges::max_element(step) - step.begin();
    if (best != 0 && best != before) read.emplace_back(characters_[best], 0);
    if (best != 0) read.back().second = std::max<double>(read.back().second, step[best]);
    before = best;
  }
  Reading reading;
  double sum = 0, count = 0, least_digit = 1;
  for (const auto& [character, chance] : read) {
    reading.text += character;
    if (character == " ") continue;
    sum += chance;
    ++count;
    if (character >= "0" && character <= "9") least_digit = std::min(least_digit, chance);
  }
  if (count == 0 || reading.text.find(kOtherScript) != std::string::npos) return {};
  return {std::string(Trim(reading.text)), std::min(sum / count, least_digit)};
}

}  // namespace placegraph::signs
