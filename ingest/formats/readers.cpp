#include "ingest/formats/readers.hpp"

#include <fmt/ranges.h>

#include <array>

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/ros/bag.hpp"
#include "ingest/table/header.hpp"

namespace placegraph {
namespace {

using namespace std::string_view_literals;

constexpr Formats kJsonFormats = kObservations | kVisionMsgs | kUltralytics | kCoco | kSparkDsg |
                                 kAde20k | kLabelme | kLabelStudio | kCreateMl;

struct NamedFormats {
  std::string_view name;
  Formats formats;
  Reader usual;  // For a file whose content does not tell.
};

constexpr auto kNames = std::to_array<NamedFormats>({
    {"jsonl", kObservations, ReadJson},
    {"json", kJsonFormats, ReadJson},
    {"csv", kTable, ReadTable},
    {"tsv", kTable, ReadTable},
    {"coco", kCoco, ReadJson},
    {"yolo", kYolo, ReadYolo},
    {"voc", kVoc, ReadXml},
    {"labelme", kLabelme, ReadXml},
    {"sun", kLabelme, ReadXml},
    {"cvat", kCvat, ReadXml},
    {"ade20k", kAde20k, ReadAdeAttributes},
    {"ultralytics", kUltralytics, ReadJson},
    {"vision-msgs", kVisionMsgs, ReadRosEcho},
    {"spark-dsg", kSparkDsg, ReadJson},
    {"label-studio", kLabelStudio, ReadJson},
    {"create-ml", kCreateMl, ReadJson},
    {"hm3d", kHm3d, ReadHm3d},
});

const NamedFormats& Named(std::string_view name) {
  for (const NamedFormats& named : kNames) {
    if (SpellingKey(named.name) == SpellingKey(name)) return named;
  }
  Fail(kBadOption, "unknown format \"{}\"", name);
}

void RefuseBinary(std::string_view start) {
  if (StartsBag(start)) throw NotAnnotations("a bag cannot be read from a pipe; name its file");
  if (start.substr(0, 16).find("SPARK_DSG") != std::string_view::npos && !start.starts_with('{')) {
    throw NotAnnotations(
        "this is a Spark-DSG scene graph in binary form; load it with spark_dsg, and save it as "
        ".json");
  }
  if (start.starts_with("PK\3\4") || start.starts_with("\xd0\xcf\x11\xe0")) {
    throw NotAnnotations("this is a workbook or an archive; save it as CSV, or unpack it");
  }
  if (start.starts_with("\x1f\x8b"))
    throw NotAnnotations("this is compressed; pipe it through zcat");
  if (start.substr(0, 4).find('\0') != std::string_view::npos) {
    throw NotAnnotations("this is not text, unless it needs `encoding=UTF-16LE` or UTF-16BE");
  }
  if (start.starts_with("\xff\xd8\xff") || start.starts_with("\x89PNG")) {
    throw NotAnnotations("this is an image, not annotations");
  }
}

bool IsOwnExport(std::string_view header) {
  return header.starts_with("scene,object,scene_images,") || header.starts_with("id:ID,") ||
         header.starts_with(":START_ID,");
}

// "[INFO] ..." and "[section]" are not JSON.
bool StartsJson(std::string_view line) {
  if (!line.starts_with('[')) return line.starts_with('{');
  const std::string_view rest = Trim(line.substr(1));
  return rest.empty() || "{[]\""sv.find(rest.front()) != std::string_view::npos;
}

// Whether an empty file is an image with no objects, which is how YOLO writes one.
bool IsEmptyYolo(ReadContext& context) {
  return EqualNoCase(context.file.path.extension().string(), ".txt") && context.classes.Nearest();
}

Reader ByContent(Input& input, ReadContext& context) {
  const std::string extension = context.file.path.extension().string();
  // A README may quote annotations, so in a folder a text file must start with them.
  const bool is_prose = context.file.in_folder && EqualNoCase(extension, ".txt");
  const bool may_be_table = !IsOneOf(extension, ".yaml .yml");
  const ColumnNames& names = context.columns;
  bool is_first = true;
  bool has_commented_header = false;  // NumPy writes "# image,scene,bed".
  size_t offset = 0;
  for (size_t number = 0; number < kMaxTitleLines && offset < kMaxLineBytes;) {
    const auto whole = input.PeekLine(offset);
    if (!whole) break;
    if (offset == 0) RefuseBinary(*whole);
    if (offset == 0 && IsOwnExport(*whole)) {
      throw NotAnnotations("this is a graph's export, and holds no observations",
                           "a graph's export");
    }
    offset += whole->size() + 1;
    const std::string_view line = Trim(*whole);
    if (line.empty()) continue;
    if (IsComment(line)) {
      has_commented_header |= IsWideHeader(line, names);
      continue;
    }
    if (is_first && line.starts_with('<')) return ReadXml;
    if (StartsJson(line)) return ReadJson;
    if (StartsRosMessage(*whole)) return ReadRosEcho;
    if (IsAdeAttributeRow(line)) return ReadAdeAttributes;
    if (IsHm3dTitle(line)) return ReadHm3d;
    if (IsYoloRow(line)) return ReadYolo;
    if (!may_be_table && IsOneOf(line.substr(0, line.find(':') + 1), "names: nc: train:")) {
      throw NotAnnotations("this describes a YOLO data set; name the folder that holds its labels");
    }
    if (may_be_table &&
        (has_commented_header || (is_prose ? IsWideHeader(line, names) : IsHeader(line, names)))) {
      return ReadTable;
    }
    is_first = false;
    if (is_prose) break;
    ++number;
  }
  if (is_first && offset < kMaxLineBytes) return IsEmptyYolo(context) ? ReadYolo : ReadJson;
  if (IsOneOf(extension, ".csv .tsv .tab")) return ReadTable;
  if (IsOneOf(extension, ".json .jsonl .ndjson")) return ReadJson;
  return EqualNoCase(extension, ".xml") ? ReadXml : nullptr;
}

}  // namespace

std::vector<std::string> FormatNames() {
  std::vector<std::string> names;
  names.reserve(kNames.size());
  for (const NamedFormats& named : kNames) names.emplace_back(named.name);
  return names;
}

Formats FormatsNamed(std::string_view name) { return name.empty() ? ~0U : Named(name).formats; }

bool MayHoldAnnotations(const std::filesystem::path& file) {
  std::error_code ignored;
  return (IsOneOf(file.extension().string(),
                  ".json .jsonl .ndjson .xml .csv .tsv .tab .txt .yaml .yml") ||
          IsNamedAsBag(file)) &&
         !EqualNoCase(file.stem().string(), "classes") &&
         std::filesystem::is_regular_file(file, ignored);
}

Reader ChooseReader(Input& input, ReadContext& context) {
  const std::string& format = context.options.format;
  if (format.empty() || context.file.in_folder) {
    if (const Reader reader = ByContent(input, context)) return reader;
    throw NotAnnotations(
        fmt::format("cannot tell the format from the first lines. If it is one of {}, name it with "
                    "`format`; no other is read",
                    fmt::join(FormatNames(), ", ")));
  }
  const NamedFormats& named = Named(format);
  // Three formats are written both as JSON and in another way.
  const bool may_be_json = named.usual != ReadJson && (named.formats & kJsonFormats) != 0;
  return may_be_json && ByContent(input, context) == ReadJson ? ReadJson : named.usual;
}

}  // namespace placegraph
