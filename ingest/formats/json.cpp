// JSON in any layout: a record a line, records one after another, a list, or one large document.
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/coco.hpp"
#include "ingest/formats/json_records.hpp"
#include "ingest/formats/readers.hpp"
#include "ingest/formats/spark_dsg.hpp"
#include "ingest/json/stream.hpp"
#include "ingest/table/json_rows.hpp"

namespace placegraph {
namespace {

class JsonReader {
 public:
  JsonReader(Input& input, ReadContext& context)
      : input_(input), context_(context), stream_(input) {}

  void Read() {
    while (const auto line = input_.PeekLine()) {
      if (!ReadLine(*line)) ReadDocuments();
    }
    FinishRows();
  }

 private:
  void AddRow(Json record, size_t line) {
    if (!rows_) {
      rows_are_whole_file_ = !context_.file.has_found;
      rows_.emplace(input_, context_, line);
    }
    rows_->Add(record, line);
  }

  void FinishRows() {
    if (rows_) rows_->Finish(rows_are_whole_file_ && !input_.is_live() && stream_.Peek() == 0);
    rows_.reset();
  }

  // What looked like rows were bad records, if a whole observation follows them.
  void RefuseRows() {
    if (!rows_) return;
    const size_t line = rows_->first_line();
    rows_.reset();
    context_.log.Reject(line, "the record has no list of \"objects\", as a later one has");
  }

  // In a folder, a lone value in a .json file is more likely some program's settings.
  bool IsSingleValueInFolder() const {
    const std::string_view rest = input_.buffered();
    return context_.file.in_folder &&
           EqualNoCase(context_.file.path.extension().string(), ".json") && !has_record_lines_ &&
           rest.find("\n{") == std::string_view::npos && rest.find("\n[") == std::string_view::npos;
  }

  // In a folder, a list of strings is a data set's class list.
  void RefuseListOfNames(Json first) const {
    if (first.is_string() && context_.file.in_folder) throw NotAnnotations("");
  }

  bool StartsRows(Json record) const {
    return !has_record_lines_ && !IsSingleValueInFolder() && JsonRows::IsRow(record, context_);
  }

  bool IsTableItem(Json item) const {
    return (JsonRows::HasExtraKeys(item, context_) || !IsListedObject(item)) &&
           !RecordReaderFor(item) && !Coco::IsResult(item) && JsonRows::IsRow(item, context_);
  }

  // False, with the input at its bracket, if the line starts a larger value.
  bool ReadLine(std::string_view whole) {
    const size_t number = input_.next_line();
    std::string_view line = Trim(whole);
    if (line.starts_with("\ufeff")) line.remove_prefix(3);
    if (line.empty() || IsComment(line)) {
      input_.ConsumeLine(whole);
      return true;
    }
    Json json;
    if (whole.size() <= kMaxLineBytes && !parser_.TryParse(line).get(json)) {
      Json first;
      const bool has_items = json.is_array() && !json.at(0).get(first);
      if (has_items && IsTableItem(first)) {
        input_.Consume(line.data() - whole.data());
        return false;
      }
      if (has_items && IsSingleValueInFolder()) RefuseListOfNames(first);
      const RecordReader reader = RecordReaderFor(json);
      if (reader || (json.is_object() && (rows_ || StartsRows(json)))) {
        input_.ConsumeLine(whole);
        has_record_lines_ = true;
        reader ? ReadRecord(reader, json, number) : AddRow(json, number);
        return true;
      }
    }
    const bool starts_value = line.front() == '{' || line.front() == '[';
    const size_t indent = line.data() - whole.data();
    if (starts_value &&
        (line.size() == 1 || (!has_record_lines_ && !IsBadRecord(whole.size(), line)))) {
      input_.Consume(indent);
      return false;
    }
    line = input_.NextLine().value_or("");
    context_.log.Try(number, [&] { RefuseRecord(parser_.Parse(line), "the line"); });
    return true;
  }

  // A first line that is no record is a bad one, rather than a document, if a record follows it.
  bool IsBadRecord(size_t line_bytes, std::string_view line) {
    if (line_bytes > kMaxLineBytes || line.front() == '[' || line.back() == '[') return false;
    if (!parser_.TryParse(line).error() && input_.is_live()) return false;
    const std::string_view next = input_.PeekLine(line_bytes + 1).value_or("");
    Json json;
    return next.starts_with('{') && next.size() <= kMaxLineBytes &&
           !parser_.TryParse(next).get(json) && RecordReaderFor(json);
  }

  void ReadRecord(RecordReader reader, Json json, size_t line) {
    RefuseRows();
    context_.records.Read(line, [&](Observation& observation) {
      if (json.is_array()) NameByFile();
      reader(json, observation, context_);
    });
  }

  // Ultralytics leaves out the image's name, so people save each list under it.
  void NameByFile() {
    if (!context_.file.has_found && !input_.is_live() && stream_.Peek() == 0)
      context_.records.SetImage("");
  }

  [[noreturn]] static void RefuseRecord(Json json, std::string_view what) {
    if (!json.is_object()) Fail(kBadInput, "expected a JSON object");
    if (Field(json, {"objects"}))
      Fail(kBadInput, "\"objects\" must be a list of names, or names with their counts");
    Fail(kBadInput, "{} has no \"objects\"", what);
  }

  void RefuseDocument(size_t line) {
    const std::string cause =
        "the JSON has no \"objects\", and is not COCO, labelme, Label Studio, ADE20K, Ultralytics, "
        "vision_msgs or Spark-DSG";
    if (!context_.file.has_found) throw NotAnnotations(cause);
    context_.log.Reject(line, cause);
  }

  // Reads values until one ends its line.
  void ReadDocuments() {
    for (char next = stream_.Peek(); next == '{' || next == '[';) {
      next == '{' ? ReadObject() : ReadList();
      next = PeekInLine();
    }
  }

  // JsonStream::Peek() would wait for the next line.
  char PeekInLine() {
    for (; !input_.buffered().empty() || input_.ReadMore(); input_.Consume(1)) {
      const char next = input_.buffered().front();
      if (next != ' ' && next != '\t' && next != ',') return next;
    }
    return 0;
  }

  template <typename Visit>
  void ForEachParsedItem(Visit visit) {
    stream_.ForEachItem([&] {
      const size_t line = input_.next_line();
      const std::string_view text = stream_.Value();
      Json item;
      if (context_.log.Try(line, [&] { item = parser_.Parse(text); })) visit(item, line);
    });
  }

  template <typename Document>
  void ReadSection(Document& document, std::string_view key) {
    document.BeginSection(key);
    ForEachParsedItem([&](Json item, size_t line) { document.Add(item, line); });
  }

  // COCO and Label Studio both have "annotations". Returns the latter's, as JSON with commas
  // between.
  std::string ReadAnnotations(Coco& coco) {
    std::string task_annotations;
    coco.BeginSection("annotations");
    ForEachParsedItem([&](Json item, size_t line) {
      if (!Field(item, {"result"}) || task_annotations.size() > kMaxLineBytes)
        return coco.Add(item, line);
      task_annotations.append(task_annotations.empty() ? "" : ",").append(simdjson::minify(item));
    });
    return task_annotations;
  }

  // Long lists go to their formats an item at a time. The rest is small, and tells the format.
  void ReadObject() {
    const size_t line = input_.next_line();
    Coco coco(context_);
    SparkDsg scene_graph;
    std::string rest = "{", task_annotations;
    bool is_good = true, has_sections = false;
    stream_.ForEachMember([&](const std::string& quoted) {
      const std::string key = quoted.substr(1, quoted.size() - 2);
      const bool is_list = stream_.Peek() == '[';
      has_sections |= is_list && (Coco::IsSection(key) || SparkDsg::IsSection(key));
      if (is_list && key == "annotations") {
        task_annotations = ReadAnnotations(coco);
        return;
      }
      if (is_list && Coco::IsSection(key)) return ReadSection(coco, key);
      if (is_list && SparkDsg::IsSection(key)) return ReadSection(scene_graph, key);
      if (IsOneOf(key, "imageData mesh mesh_edges")) return stream_.SkipValue();
      const size_t own_line = input_.next_line();
      std::string value(stream_.Value());
      if (key == "annotation" && !IsUtf8(value))
        value = DecodeText(value, "ISO-8859-1");  // ADE20K.
      is_good = is_good && context_.log.Try(own_line, [&] { parser_.ParseUnpadded(value); });
      rest.append(rest.size() > 1 ? "," : "").append(quoted).append(":").append(value);
      CheckBytes(rest.size(), kMaxLineBytes, "a JSON object");
    });
    if (coco.IsComplete()) return coco.Emit();
    if (!task_annotations.empty())
      rest += fmt::format(R"({}"annotations":[{}])", rest.size() > 1 ? "," : "", task_annotations);
    if (!is_good) return;
    const Json json = parser_.ParseUnpadded(rest + '}');
    if (const RecordReader reader = RecordReaderFor(json)) return ReadRecord(reader, json, line);
    if (scene_graph.IsComplete()) return scene_graph.Emit(json, context_);
    const bool is_row = !has_sections && (rows_ || StartsRows(json));
    is_row ? AddRow(json, line) : RefuseDocument(line);
  }

  // The first item tells what it is a list of.
  void ReadList() {
    enum class Items { kUnknown, kRecords, kRows, kResults, kObjects } items = Items::kUnknown;
    const size_t first_line = input_.next_line();
    FinishRows();
    Coco results(context_);
    std::vector<Object> objects;
    DeferredErrors unknown_items;
    size_t count = 0;
    ForEachParsedItem([&](Json item, size_t line) {
      ++count;
      const RecordReader reader = items <= Items::kRows ? RecordReaderFor(item) : nullptr;
      if (items == Items::kUnknown) {
        if (IsListedObject(item)) items = Items::kObjects;
        if (Coco::IsResult(item)) items = Items::kResults;
        if (IsTableItem(item)) items = Items::kRows;
        if (reader) items = Items::kRecords;
        if (items == Items::kUnknown)
          return unknown_items.Try(
              line, [] { Fail(kBadInput, "the item lacks a field that the next has"); });
        RefuseListOfNames(item);
        unknown_items.Report(context_);
      }
      if (items == Items::kResults) return results.Add(item, line);
      if (items == Items::kRows && !reader) return AddRow(item, line);
      if (reader) items = Items::kRecords;
      if (reader) return ReadRecord(reader, item, line);
      context_.log.Try(line, [&] {
        if (items == Items::kRecords) RefuseRecord(item, "the record");
        if (objects.size() <= kMaxObjectsPerObservation)
          objects.push_back(ReadListedObject(item, context_));
      });
    });
    if (items == Items::kResults) return results.Emit();
    if (items == Items::kRows) return FinishRows();
    if (items == Items::kUnknown && count > 0) return RefuseDocument(first_line);
    if (items == Items::kRecords) return;
    context_.records.Read(first_line, [&](Observation&) {
      NameByFile();
      context_.file.Found(kUltralytics, "a list of detections");
      for (const Object& object : objects)
        context_.records.Add(object.name, object.count, object.score);
    });
  }

  Input& input_;
  ReadContext& context_;
  JsonStream stream_;
  JsonParser parser_;
  bool has_record_lines_ = false;
  std::optional<JsonRows> rows_;
  bool rows_are_whole_file_ = false;
};

}  // namespace

void ReadJson(Input& input, ReadContext& context) { JsonReader(input, context).Read(); }

}  // namespace placegraph
