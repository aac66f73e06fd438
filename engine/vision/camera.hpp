#pragma once

#include <memory>

#include "engine/vision/frame.hpp"

namespace placegraph::vision {

// Gives at most `rate` frames a second, or every frame for 0. Throws kNotFound if there is no such
// camera. Its frames have no end: Next() throws kSystem when the camera fails.
std::unique_ptr<FrameSource> OpenCamera(int number, double rate = 0);

}  // namespace placegraph::vision
