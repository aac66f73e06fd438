#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "graph/base/fail.hpp"

namespace placegraph {

// A set of formats, a bit each.
using Formats = unsigned;
enum : Formats {
  kObservations = 1 << 0,
  kVisionMsgs = 1 << 1,
  kUltralytics = 1 << 2,
  kCoco = 1 << 3,
  kSparkDsg = 1 << 4,
  kAde20k = 1 << 5,
  kLabelme = 1 << 6,
  kVoc = 1 << 7,
  kCvat = 1 << 8,
  kYolo = 1 << 9,
  kTable = 1 << 10,
  kLabelStudio = 1 << 11,
  kHm3d = 1 << 12,
  kCreateMl = 1 << 13,
};

// The file holds no annotations: skipped in a folder, an error if it was named.
class NotAnnotations : public Error {
 public:
  explicit NotAnnotations(const std::string& cause, std::string_view why = "not annotations")
      : Error(kBadInput, cause), why_(why) {}

  std::string_view why() const { return why_; }

 private:
  std::string_view why_;
};

// The file that is being read.
struct InputFile {
  // Readers say what they have found. Throws NotAnnotations if the user asked for another format.
  void Found(Formats formats, std::string_view name) {
    if ((formats & wanted) == 0) {
      throw NotAnnotations(fmt::format("this is {}, but `format` asks for another", name),
                           "not the format asked for");
    }
    has_found = true;
  }

  std::filesystem::path path;  // "-" for standard input.
  bool in_folder = false;      // The user named its folder, not the file itself.
  Formats wanted = ~Formats{0};
  bool has_found = false;
};

}  // namespace placegraph
