#pragma once

#include <filesystem>
#include <string_view>

#include "ingest/core/input.hpp"
#include "ingest/core/read_context.hpp"

namespace placegraph {

// All formats for "". Throws kBadOption for a name that is not in FormatNames().
Formats FormatsNamed(std::string_view name);

// A reader takes one syntax, and tells its formats apart. It throws kBadInput with just the cause;
// the log adds the file and line.
using Reader = void (*)(Input& input, ReadContext& context);

void ReadJson(Input& input, ReadContext& context);
void ReadRosEcho(Input& input, ReadContext& context);
void ReadXml(Input& input, ReadContext& context);
void ReadAdeAttributes(Input& input, ReadContext& context);
void ReadHm3d(Input& input, ReadContext& context);
void ReadTable(Input& input, ReadContext& context);
void ReadYolo(Input& input, ReadContext& context);

// Whether a line shows that its file is for that reader.
bool StartsRosMessage(std::string_view line);
bool IsAdeAttributeRow(std::string_view line);
bool IsHm3dTitle(std::string_view line);
bool IsYoloRow(std::string_view line);

// Whether a file in a folder is worth opening.
bool MayHoldAnnotations(const std::filesystem::path& file);

// Looks at the first lines, and on a live pipe at no more than the first record. Throws
// NotAnnotations if no reader fits.
Reader ChooseReader(Input& input, ReadContext& context);

}  // namespace placegraph
