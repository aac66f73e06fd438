#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/perception/signs/patch.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

struct Reading {
  std::string text;
  // A word survives a slip and a number does not, so this is no more than the least sure digit's.
  double confidence = 0;
};

// Reads one line of text. Threads may share one.
class LineReader {
 public:
  // The small one that is compiled in. It knows the Latin alphabet.
  static LineReader Builtin(const Runtime& runtime);

  // PP-OCR's recogniser, from its inference.onnx and inference.yml.
  static LineReader Paddle(const Session& session, std::string_view yaml);

  Reading Read(const cv::Mat& frame, const Patch& line) const;

 private:
  LineReader(Session session, std::vector<std::string> characters, bool is_paddle)
      : session_(std::move(session)), characters_(std::move(characters)), is_paddle_(is_paddle) {}

  cv::Mat Blob(const cv::Mat& frame, const Patch& line) const;

  Session session_;
  std::vector<std::string> characters_;  // One for each output. The first is CTC's blank.
  bool is_paddle_;
};

}  // namespace placegraph::signs
