#include "engine/perception/look/tokenizer.hpp"

#include <cmath>
#include <string>
#include <unordered_map>

#include "graph/base/bytes.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

struct Piece {
  int token = 0;
  float score = -INFINITY;
};

// The file starts with a message for each piece: its text, and then its score.
std::unordered_map<std::string_view, Piece> ReadPieces(std::string_view model,
                                                       std::string_view text) {
  constexpr uint64_t kFirstField = 0x0a, kScoreField = 0x15;
  std::unordered_map<std::string_view, Piece> pieces;
  ByteReader in(model);
  for (int token = 0; in.Number() == kFirstField; ++token) {
    ByteReader message(in.Text());
    ByteReader::Expect(message.Number() == kFirstField);
    const std::string_view piece = message.Text();
    ByteReader::Expect(message.Number() == kScoreField);
    if (piece.starts_with("<0x") || text.find(piece) != std::string_view::npos)
      pieces[piece] = {token, message.Fixed<float>()};
  }
  return pieces;
}

}  // namespace

std::vector<int> Tokenise(std::string_view model, std::string_view text) {
  const std::string marked = ReplaceAll(std::string(text), " ", "\u2581");
  auto pieces = ReadPieces(model, marked);
  std::vector<std::string_view> parts;
  for (const char& byte : marked) {
    const bool continues = (byte & 0xc0) == 0x80 && !parts.empty();
    continues ? void(parts.back() = {parts.back().data(), &byte + 1}) : parts.push_back({&byte, 1});
  }
  const auto joined = [&](size_t at) {
    return std::string_view(parts[at].data(), parts[at].size() + parts[at + 1].size());
  };
  while (true) {
    size_t best = 0;
    float score = -INFINITY;
    for (size_t at = 0; at + 1 < parts.size(); ++at) {
      if (pieces[joined(at)].score > score) score = pieces[joined(best = at)].score;
    }
    if (std::isinf(score)) break;
    parts[best] = joined(best);
    parts.erase(parts.begin() + static_cast<ptrdiff_t>(best) + 1);
  }
  std::vector<int> tokens;
  for (const std::string_view part : parts) {
    if (pieces[part].token > 0) {
      tokens.push_back(pieces[part].token);
      continue;
    }
    for (const unsigned char byte : part)
      tokens.push_back(pieces.at(fmt::format("<0x{:02X}>", byte)).token);
  }
  return tokens;
}

}  // namespace placegraph
