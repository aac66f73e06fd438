#pragma once

#include <filesystem>
#include <string_view>

#include "ingest/input.hpp"

namespace placegraph {

class Sink;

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
};

// All formats for "". Throws kBadOption for a name that is not in FormatNames().
Formats FormatsNamed(std::string_view name);

// A reader takes one syntax, and tells its formats apart. It throws kBadInput with just the cause;
// the sink adds the file and line.
using Reader = void (*)(Input& input, Sink& sink);

void ReadJson(Input& input, Sink& sink);
void ReadRosEcho(Input& input, Sink& sink);
void ReadXml(Input& input, Sink& sink);
void ReadAdeAttributes(Input& input, Sink& sink);
void ReadYolo(Input& input, Sink& sink);
void ReadTable(Input& input, Sink& sink);

// Whether a line shows that its file is for that reader.
bool StartsRosMessage(std::string_view line);
bool IsAdeAttributeRow(std::string_view line);
bool IsYoloRow(std::string_view line);

// Whether a file in a folder is worth opening.
bool MayHoldAnnotations(const std::filesystem::path& file);

// Looks at the first lines, and on a live pipe at no more than the first record. Throws
// NotAnnotations if no reader fits.
Reader ChooseReader(Input& input, Sink& sink);

}  // namespace placegraph
