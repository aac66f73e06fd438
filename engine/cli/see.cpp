#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/cli/answers.hpp"
#include "engine/cli/given_objects.hpp"
#include "engine/cli/images.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/cli/vision_commands.hpp"
#include "engine/signs/crop_classifier.hpp"
#include "engine/signs/image.hpp"
#include "engine/signs/lines.hpp"
#include "engine/vision/camera.hpp"
#include "engine/vision/video.hpp"
#include "graph/fail.hpp"
#include "placegraph/detector.hpp"
#include "placegraph/speech.hpp"

namespace placegraph::cli {
namespace {

using Json = nlohmann::ordered_json;

// What one image shows.
struct Sight {
  std::vector<Sign> signs;
  std::vector<Detection> detections;
  std::vector<Object> evidence;
};

// A photograph may be filled by one sign, which leaves nothing around it to find it by.
void AddCloseUp(const SignReader& reader, const ImageView& image, bool with_guess, Sight& sight) {
  constexpr double kLeastToReport = 0.7;
  std::vector<Sign>& signs = sight.signs;
  const auto is_pictogram = [](const Sign& s) { return s.label != "number" && s.label != "arrow"; };
  if (std::ranges::any_of(signs, is_pictogram)) return;
  const std::vector<Classification> ranking = reader.Rank(image);
  // A user's model that cannot say `none` would see a sign in every frame.
  const auto none = std::ranges::find(ranking, signs::kNone, &Classification::label);
  if (none == ranking.begin() || none == ranking.end()) return;
  const Sign whole = {.label = ranking[0].label,
                      .confidence = ranking[0].confidence,
                      .box = {0, 0, image.width, image.height},
                      .bearing = "ahead"};
  if (whole.confidence < kLeastToReport) {
    // Too doubtful to announce, yet weak evidence for the place.
    if (with_guess && signs.empty()) sight.evidence.push_back(ToObject(whole));
    return;
  }
  // An arrow in such a photograph is on that sign, and a number may be its letters misread.
  std::erase_if(signs, [&](const Sign& sign) {
    return sign.direction.empty() || !signs::CanPoint(whole.label);
  });
  for (Sign& sign : signs) {
    sign = {whole.label,    std::min(whole.confidence, sign.confidence),
            whole.box,      sign.text,
            sign.direction, whole.bearing};
  }
  if (signs.empty()) signs.push_back(whole);
}

class SeeCommand : public Command {
 public:
  Options Declare() override {
    return Options{
               {"IMAGE|VIDEO", &files_, "Images, each answered on its own, or one video to track"},
               {"--camera", &camera_, "Track what this camera sees; the first is 0", "N"},
               {"--detector", &detector_path_, "Your YOLOv5, YOLOv8 or DETR model", "MODEL.onnx"},
               {"--objects", &objects_, "Objects that were found in the images already", "FILE"},
               {"--fps", &fps_, "Look at no more than N frames of each second", "N"},
               SignModelOption(&sign_model_)} +
           output_.Declare() + engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    const bool video = std::ranges::any_of(files_, vision::IsVideo);
    if (files_.empty() != camera_.has_value() || (video && files_.size() > 1)) {
      Fail(kBadOption, "give images, one video or --camera, as in `placegraph see door.jpg`");
    }
    if (fps_ && !(*fps_ > 0)) Fail(kBadOption, "--fps must be above 0");
    if (camera_ && *camera_ < 0) Fail(kBadOption, "--camera must be 0 or more");
    const ReadOptions reading = reading_.Get();
    if (!detector_path_.empty()) {
      detector_.emplace(DetectorOptions{detector_path_, reading.labels, reading.min_score});
    }
    const Engine engine(detector_ ? detector_->AsSensor(engine_.Get()) : engine_.Get());
    const SignReader reader({.sign_model = sign_model_});
    const GivenObjects given(objects_, reading);
    tracked_ = video || camera_;
    return tracked_ ? Track(engine, reader, given) : AnswerEach(engine, reader, given);
  }

 private:
  Sight Look(const SignReader& reader, const cv::Mat& image, std::vector<Object> given) const {
    const ImageView view = signs::View(image);
    Sight sight = {.signs = reader.Read(view), .evidence = std::move(given)};
    // A tracker would announce a guess that lasts.
    AddCloseUp(reader, view, /*with_guess=*/!tracked_, sight);
    if (detector_) sight.detections = detector_->Detect(view);
    for (const Sign& sign : sight.signs) sight.evidence.push_back(ToObject(sign));
    for (const Detection& found : sight.detections) sight.evidence.push_back(ToObject(found));
    return sight;
  }

  Json AsJson(const std::string& source, const Answer& answer, const Sight& sight) const {
    Json json = Json::parse(ToJson(answer, source));
    json["image"] = source;
    json["signs"] = Json::array();
    for (const Sign& sign : sight.signs) json["signs"].push_back(SignJson(sign));
    if (detector_) json["detections"] = Json::array();
    for (const auto& [name, score, box] : sight.detections) {
      json["detections"].push_back({{"name", name},
                                    {"score", Rounded(score)},
                                    {"box", {box.x, box.y, box.width, box.height}}});
    }
    return json;
  }

  int AnswerEach(const Engine& engine, const SignReader& reader, const GivenObjects& given) const {
    const Detail detail = output_.detail();
    const std::vector<std::vector<Object>> objects = given.ForImages(files_);
    int status = 0;
    for (size_t i = 0; i < files_.size(); ++i) {
      status |= ForEachImage({files_[i]}, [&](const std::string& path, const cv::Mat& image) {
        const Sight sight = Look(reader, image, objects[i]);
        const Answer answer = engine.Query(sight.evidence, detail);
        if (output_.json()) return PrintJson(AsJson(path, answer, sight));
        const std::string speech = ToSpeech(answer, sight.signs);
        Print(Printable((files_.size() > 1 ? path + ": " : "") +
                        (speech.empty() ? "No signs, and the place is unclear." : speech)) +
              '\n' + output_.Tables(answer));
        NoteIgnored(answer);
      });
    }
    return status;
  }

  int Track(const Engine& engine, const SignReader& reader, const GivenObjects& given) const {
    const std::string source = camera_ ? fmt::format("camera {}", *camera_) : files_[0];
    const Detail detail = output_.detail();
    const double rate = fps_.value_or(0);
    const auto frames =
        camera_ ? vision::OpenCamera(*camera_, rate) : vision::OpenVideo(source, rate);
    const vision::FrameObjects objects = camera_ ? given.ForCamera() : given.ForVideo(source);
    Tracker tracker(engine);
    while (const auto frame = frames->Next()) {
      const Sight sight = Look(reader, frame->image, objects[frame->index]);
      const Answer answer = tracker.Update(sight.evidence, frame->t, detail);
      if (output_.json()) {
        Json json = AsJson(source, answer, sight);
        json.update({{"id", std::to_string(frame->index)}, {"t", Rounded(frame->t)}});
        PrintJson(json);
      } else if (!answer.events.empty()) {
        const std::string time = camera_ ? "" : fmt::format("{:.1f} s: ", frame->t);
        Print(Printable(time + EventsToSpeech(answer, sight.signs)) + '\n');
      }
      Flush();
      NoteIgnored(answer);
    }
    return 0;
  }

  // Once for each name, and apart from what is spoken.
  void NoteIgnored(const Answer& answer) const {
    for (const std::string& name : answer.ignored) {
      if (!output_.json() && noted_.insert(name).second)
        PrintNote(fmt::format("ignored \"{}\"", name));
    }
  }

  std::vector<std::string> files_;
  std::optional<int> camera_;
  std::optional<double> fps_;
  std::string detector_path_, objects_, sign_model_;
  AnswerOutput output_;
  EngineArguments engine_;
  ReadArguments reading_;
  bool tracked_ = false;
  std::optional<Detector> detector_;
  mutable std::set<std::string> noted_;
};

}  // namespace

std::unique_ptr<Command> MakeSee() { return std::make_unique<SeeCommand>(); }

}  // namespace placegraph::cli
