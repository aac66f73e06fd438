#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/perception/signs/patch.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

struct Reading {
  std::string text;  // What is in a script that the reader lacks is kUnread.
  // A word survives a slip and a number does not, so this is no more than the least sure digit's.
  double confidence = 0;
  double least = 0;  // Of its least sure character.

  // Only the small reader tells these.
  bool has_arabic = false;
  bool has_han = false;  // Some of what is unread is Chinese or Japanese.
  double foreign = 0;    // The chance that it has letters which are neither those nor Latin.
  double upside_down = 0, mirrored = 0;
};

// How a line is turned over before it is read. The others are cv::flip's codes.
enum class Flip : int8_t { kBoth = -1, kVertical, kHorizontal, kNeither };

// Reads one line of text. Threads may share one.
class LineReader {
 public:
  // The small one that is compiled in. It reads Latin, Cyrillic, Greek, Hangul and Arabic.
  static LineReader Builtin(const Runtime& runtime);

  // PP-OCR's recogniser, from its inference.onnx and inference.yml.
  static LineReader Paddle(const Session& session, std::string_view yaml);

  Reading Read(const cv::Mat& frame, const Patch& line, Flip flip = Flip::kNeither) const;

 private:
  enum class Script : uint8_t { kLatin, kCyrillic, kGreek, kArabic, kCommon, kHan, kOther };
  struct Character {
    std::string text;
    Script script = Script::kCommon;
  };
  // A character that was read, and the chances of all where it was surest.
  struct Peak {
    size_t character;
    std::span<const float> chances;
  };

  LineReader(Session session, const std::vector<std::string>& characters, bool is_paddle);

  cv::Mat Blob(const cv::Mat& frame, const Patch& line, Flip flip) const;
  void KeepToOneAlphabet(std::span<Peak> word) const;
  void NoteScripts(std::span<const Peak> peaks, Reading& reading) const;

  Session session_;
  std::vector<Character> characters_;  // One for each output. The first is CTC's blank.
  bool is_paddle_;
};

}  // namespace placegraph::signs
