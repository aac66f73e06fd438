#pragma once

#include <memory>

#include "engine/cli/common/command.hpp"

// The commands of placegraph-vision, the program that links OpenCV.
namespace placegraph::cli {

inline const CommandEntry kSigns = {"signs", "Recognise signs in images",
                                    "signs classify data/samples/signs/exit.jpg"};
inline const CommandEntry kSee = {"see", "Name the place from images, a video or a camera",
                                  "see data/samples/signs/men_toilet.jpg"};
inline const CommandEntry kServe = {"serve", "Serve a page that guides by a phone's camera",
                                    "serve --fast --map data/samples/station"};
inline const CommandEntry kModels = {"models", "List or fetch the models that `see` downloads",
                                     "models list"};

// If the arguments name one of these, or a command that may need the models, replaces this process
// with placegraph-vision. Returns the exit status if that fails, and nothing for any other command.
std::optional<int> HandOverToVision(int argc, char** argv);

class MediaReader;
std::shared_ptr<MediaReader> MakeMediaReader();

// With `is_guide`, it is `guide`.
std::unique_ptr<Command> MakeSee(bool is_guide);
std::unique_ptr<Command> MakeServe();
std::unique_ptr<Command> MakeModelsList();
std::unique_ptr<Command> MakeModelsGet();
std::unique_ptr<Command> MakeSignsClassify();
std::unique_ptr<Command> MakeSignsTrain();
std::unique_ptr<Command> MakeSignsEvaluate();
std::unique_ptr<Command> MakeSignsRead();

}  // namespace placegraph::cli
