#pragma once

#include <string_view>

// The ONNX models of data/models that read signs.
namespace placegraph::embedded {

std::string_view FinderModel();
std::string_view PictogramModel();
std::string_view SmallPictogramModel();
std::string_view GlyphCropModel();
std::string_view ReaderModel();
std::string_view LayoutModel();

}  // namespace placegraph::embedded
