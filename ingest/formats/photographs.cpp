#include "ingest/formats/photographs.hpp"

#include "graph/base/text.hpp"

namespace placegraph {

bool IsPhotograph(const std::filesystem::path& file) {
  return IsPictureName(file.filename().string());
}

void ReadPhotograph(ReadContext& context) {
  RecordBuilder& records = context.records;
  context.file.has_found = true;
  records.Read(0, [&](Observation& observation) {
    // Not SetImage(): a.jpg and a.png are two photographs.
    observation.id = Printable(context.file.path.filename().string());
    // A missing scene is told before the models are opened.
    if (context.options.require_scene) {
      RequireScene({.scene = std::string(context.scenes.SceneOf(observation.id, false))},
                   context.scenes.WhyNoScene(observation.id));
    }
    Frame frame = context.options.see(context.file.path);
    for (const Object& object : frame.objects) records.Add(object.name, object.count, object.score);
    for (Sign& sign : frame.signs) records.Add(std::move(sign));
    observation.looks = std::move(frame.looks);
    observation.views = std::move(frame.views);
  });
}

}  // namespace placegraph
