#include "ingest/json/stream.hpp"

#include "graph/base/fail.hpp"
#include "graph/base/yaml.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {
namespace {

// Finds where a value ends, over as many pieces of text as it takes.
class ValueEnd {
 public:
  size_t Find(std::string_view text, size_t from) {
    for (size_t i = from; i < text.size(); ++i) {
      const char c = text[i];
      if (in_string_) {
        in_string_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
        if (!in_string_ && depth_ == 0) return i + 1;
      } else if (c == '"') {
        in_string_ = true;
      } else if (c == '[' || c == '{') {
        if (++depth_ > kMaxNesting)
          Fail(kBadInput, "nested past the limit of {} levels", kMaxNesting);
      } else if (c == ']' || c == '}') {
        if (depth_ == 0) return i;
        if (--depth_ == 0) return i + 1;
      } else if (depth_ == 0 && (c == ',' || c == ' ' || c == '\n' || c == '\t')) {
        return i;
      }
    }
    return std::string_view::npos;
  }

 private:
  size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

[[noreturn]] void FailAtEnd() {
  Fail(kBadInput, "not valid JSON: a bracket or quote is never closed; is the file cut short?");
}

}  // namespace

char JsonStream::Peek() {
  do {
    const std::string_view text = input_.buffered();
    const size_t at = text.find_first_not_of(" \t\n");
    if (at != 0) input_.Consume(at);
    if (at != std::string_view::npos) return text[at] == 0 ? '?' : text[at];
  } while (input_.ReadMore());
  return 0;
}

size_t JsonStream::Scan(bool keep) {
  Peek();
  ValueEnd finder;
  for (size_t from = 0;;) {
    const size_t end = finder.Find(input_.buffered(), from);
    if (!keep && end == std::string_view::npos) input_.Consume(input_.buffered().size());
    from = input_.buffered().size();
    if (keep) CheckBytes(std::min(from, end), kMaxLineBytes, "a JSON value");
    if (end != std::string_view::npos) return end;
    if (!input_.ReadMore()) FailAtEnd();
  }
}

std::string_view JsonStream::Value() {
  const size_t size = Scan(/*keep=*/true);
  if (size == 0) Fail(kBadInput, "not valid JSON: a value is missing, or a comma is extra");
  const std::string_view text = input_.buffered().substr(0, size);
  input_.Consume(size);
  return text;
}

void JsonStream::SkipValue() { input_.Consume(Scan(/*keep=*/false)); }

void JsonStream::Expect(char wanted) {
  const char found = Peek();
  if (found == 0) FailAtEnd();
  if (found != wanted) {
    const std::string_view text = input_.buffered();
    Fail(kBadInput, "not valid JSON: expected {} at `{}`", wanted,
         Excerpt(text.substr(0, text.find('\n'))));
  }
}

void JsonStream::ForEach(char open, char close, const std::function<void()>& visit) {
  // A comma after the last value, as people leave when they edit, can mean only one thing.
  for (char before = open; before == open || Peek() != close; before = ',') {
    Expect(before);
    input_.Consume(1);
    if (Peek() == close) break;
    visit();
  }
  input_.Consume(1);
}

void JsonStream::ForEachItem(const std::function<void()>& visit) { ForEach('[', ']', visit); }

void JsonStream::ForEachMember(const std::function<void(const std::string& key)>& visit) {
  ForEach('{', '}', [&] {
    Expect('"');
    const std::string key(Value());
    Expect(':');
    input_.Consume(1);
    Peek();
    visit(key);
  });
}

}  // namespace placegraph
