#include "engine/baselines/training/labelled_images.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "engine/perception/signs/crop_classifier.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/input.hpp"

namespace placegraph::signs {
namespace {

namespace fs = std::filesystem;

std::optional<DataSplit> ParseSplit(std::string_view name) {
  const std::string word = Words(name);
  if (IsOneOf(word, "train training")) return DataSplit::kTrain;
  if (IsOneOf(word, "val valid validation")) return DataSplit::kValidation;
  if (IsOneOf(word, "test testing")) return DataSplit::kTest;
  return std::nullopt;
}

void CheckLabel(std::string_view label) {
  if (label.size() > kMaxNameBytes || !IsUtf8(label)) {
    Fail(kBadInput, "a label must be UTF-8, of at most {} bytes", kMaxNameBytes);
  }
}

// Empty if the key is absent. A digit's label is often written as a number.
std::string Field(const nlohmann::json& line, const char* key) {
  const auto value = line.find(key);
  if (value == line.end() || value->is_null()) return "";
  if (value->is_number_integer()) return value->dump();
  if (!value->is_string()) Fail(kBadInput, "\"{}\" must be text", key);
  return std::string(Trim(value->get_ref<const std::string&>()));
}

LabelledImage ParseLine(std::string_view text, const fs::path& folder) {
  const nlohmann::json line = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!line.is_object()) Fail(kBadInput, "not a JSON object");
  for (const char* key : {"image", "label"}) {
    if (Field(line, key).empty()) Fail(kBadInput, "it has no \"{}\"", key);
  }
  LabelledImage image = {folder / Field(line, "image"), Field(line, "label"), Field(line, "group")};
  CheckLabel(image.label);
  if (const std::string name = Field(line, "split"); !name.empty()) {
    const std::optional<DataSplit> split = ParseSplit(name);
    if (!split) Fail(kBadInput, "\"split\" must be train, val or test, not '{}'", name);
    image.split = *split;
  }
  return image;
}

void ListLines(const fs::path& file, std::vector<LabelledImage>& images) {
  Input input(file, {});
  try {
    while (const std::optional<std::string_view> line = input.NextLine()) {
      if (!Trim(*line).empty()) images.push_back(ParseLine(*line, file.parent_path()));
    }
  } catch (const Error& error) {
    Fail(error.kind(), "{}:{}: {}", file.string(), input.line(), error.what());
  }
}

// In order of name, without what file managers and archivers leave behind.
std::vector<fs::path> Entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && name != "__MACOSX") entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

// Formats that cannot be read are listed too, so that they are reported rather than left out.
bool NamesImage(const fs::path& path) {
  return IsOneOf(
      path.extension().string(),
      ".avif .bmp .gif .heic .jfif .jpeg .jpg .pbm .pgm .png .pnm .ppm .tif .tiff .webp");
}

void ListClass(const fs::path& folder, const LabelledImage& like,
               std::vector<LabelledImage>& images) {
  for (const fs::path& entry : Entries(folder)) {
    if (fs::is_directory(fs::symlink_status(entry))) {
      ListClass(entry, like, images);
    } else if (NamesImage(entry)) {
      images.emplace_back(like).path = entry;
    }
  }
}

void ListClasses(const fs::path& folder, DataSplit split, std::vector<LabelledImage>& images) {
  std::vector<fs::path> classes = Entries(folder);
  std::erase_if(classes, [](const fs::path& entry) { return !fs::is_directory(entry); });
  const auto split_of = [](const fs::path& entry) { return ParseSplit(entry.filename().string()); };
  const bool has_splits =
      split == DataSplit::kUnstated && std::ranges::any_of(classes, [&](const fs::path& entry) {
        return split_of(entry) == DataSplit::kTrain;
      });
  for (const fs::path& entry : classes) {
    const std::string name = entry.filename().string();
    if (!has_splits) {
      CheckLabel(name);
      ListClass(entry, {.label = name, .split = split}, images);
    } else if (const std::optional<DataSplit> named = split_of(entry)) {
      ListClasses(entry, *named, images);
    } else {
      Fail(kBadInput, "{}: is '{}' a class, or a split beside train? A labels.jsonl can say",
           folder.string(), name);
    }
  }
}

void List(const fs::path& path, std::vector<LabelledImage>& images) {
  const size_t before = images.size();
  if (!fs::is_directory(path)) {
    if (!NamesImage(path)) ListLines(path, images);
  } else if (fs::exists(path / "labels.jsonl")) {
    ListLines(path / "labels.jsonl", images);
  } else {
    ListClasses(path, DataSplit::kUnstated, images);
  }
  if (images.size() == before) {
    Fail(kBadInput,
         "{}: no labelled images; give a labels.jsonl, or a folder with a folder for each class",
         path.string());
  }
}

}  // namespace

std::vector<LabelledImage> ListLabelledImages(std::span<const fs::path> paths) {
  std::vector<LabelledImage> images;
  try {
    for (const fs::path& path : paths) List(path, images);
  } catch (const fs::filesystem_error& error) {
    Fail(kSystem, "{}: {}", error.path1().string(), error.code().message());
  }
  NameMap<std::string> spellings = {{std::string(kNone), std::string(kNone)}};
  for (LabelledImage& image : images) {
    // A label of punctuation alone, such as "+", has no key.
    const std::string key = SpellingKey(image.label);
    if (!key.empty()) image.label = spellings.try_emplace(key, image.label).first->second;
  }
  return images;
}

}  // namespace placegraph::signs
