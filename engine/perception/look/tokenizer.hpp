#pragma once

#include <string_view>
#include <vector>

namespace placegraph {

// By the byte-pair encoding of a SentencePiece model file. SentencePiece's own library brings a
// protobuf that clashes with OpenCV's. Throws kDamaged.
std::vector<int> Tokenise(std::string_view model, std::string_view text);

}  // namespace placegraph
