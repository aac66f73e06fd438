#pragma once

#include <memory>

#include "placegraph/video.hpp"

namespace placegraph::video {

// Drains a live source on a thread of its own, so that Next() gives the newest frame however long
// the caller took over the last one. No frame is given twice.
std::unique_ptr<VideoSource> OnlyNewest(std::unique_ptr<VideoSource> live);

}  // namespace placegraph::video
