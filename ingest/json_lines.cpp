#include <simdjson.h>

#include <cmath>

#include "graph/fail.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"
#include "ingest/reader.hpp"

namespace placegraph {
namespace {

using Json = simdjson::dom::element;

static_assert(Input::kPadding >= simdjson::SIMDJSON_PADDING);

std::string_view Text(Json value, std::string_view what) {
  if (!value.is_string()) Fail(kBadInput, "{} must be text", what);
  return value.get_string().value_unsafe();
}

double Number(Json value, std::string_view what) {
  if (!value.is_number()) Fail(kBadInput, "{} must be a number", what);
  return value.get_double().value_unsafe();
}

uint32_t Count(Json value, std::string_view name) {
  const double count = value.is_number() ? value.get_double().value_unsafe() : -1;
  if (count < 0 || count > kMaxCount || count != std::floor(count)) {
    Fail(kBadInput, "the count of \"{}\" must be a whole number from 0 to {}", name, kMaxCount);
  }
  return static_cast<uint32_t>(count);
}

void ReadListed(Json item, Object& object) {
  if (!item.is_object()) {
    object.name = Text(item, "an object's name");
    return;
  }
  Json field;
  if (item["name"].get(field)) Fail(kBadInput, "an object has no \"name\"");
  object.name = Text(field, "an object's name");
  if (!item["count"].get(field)) object.count = Count(field, object.name);
  if (!item["score"].get(field)) object.score = static_cast<float>(Number(field, "a score"));
}

// The objects are overwritten in place, so that their names keep their memory from line to line.
void ReadObjects(Json json, std::vector<Object>& objects) {
  size_t size = 0;
  const auto next = [&]() -> Object& {
    if (size == objects.size()) objects.emplace_back();
    objects[size].count = 1;
    objects[size].score = 1;
    return objects[size++];
  };
  if (simdjson::dom::object counts; !json.get(counts)) {
    for (const auto [name, count] : counts) {
      Object& object = next();
      object.name = name;
      object.count = Count(count, name);
    }
  } else if (simdjson::dom::array list; !json.get(list)) {
    for (const Json item : list) ReadListed(item, next());
  } else {
    Fail(kBadInput, "\"objects\" must be a list of names, or names with their counts");
  }
  objects.resize(size);
}

void ReadObservation(Json json, Observation& observation) {
  simdjson::dom::object fields;
  if (json.get(fields)) Fail(kBadInput, "expected a JSON object");
  observation.id.clear();
  observation.scene.clear();
  observation.t.reset();
  bool has_objects = false;
  for (const auto [key, value] : fields) {
    if (value.is_null()) continue;
    if (key == "objects") {
      ReadObjects(value, observation.objects);
      has_objects = true;
    } else if (key == "id") {
      observation.id = value.is_number() ? simdjson::minify(value) : Text(value, "\"id\"");
    } else if (key == "scene") {
      observation.scene = Text(value, "\"scene\"");
    } else if (key == "t") {
      observation.t = Number(value, "\"t\"");
    }
  }
  if (!has_objects) Fail(kBadInput, "the line has no \"objects\"");
}

}  // namespace

void ReadJsonLines(Input& input, Record& record, const std::function<void()>& emit) {
  simdjson::dom::parser parser;
  while (const auto line = input.NextLine()) {
    if (Trim(*line).empty()) continue;
    Json json;
    if (const auto error =
            parser.parse(line->data(), line->size(), /*realloc_if_needed=*/false).get(json)) {
      Fail(kBadInput, "not valid JSON: {}", simdjson::error_message(error));
    }
    ReadObservation(json, record.observation);
    record.line = input.line();
    emit();
  }
}

}  // namespace placegraph
