#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ingest/core/input.hpp"

namespace placegraph {

// Walks the outer lists and objects of JSON that may be too large to hold, or still being written,
// and cuts out their values for a parser. simdjson needs a whole document, and several times its
// size. Every call throws kBadInput, with the input at the error.
class JsonStream {
 public:
  explicit JsonStream(Input& input) : input_(input) {}

  // The next character that is not a space, or 0 at the end.
  char Peek();

  // The text of the next value, valid until the next call. It may be up to kMaxLineBytes long.
  std::string_view Value();
  void SkipValue();

  // `visit` must consume one value each time. The key is as written, in its quotes.
  void ForEachItem(const std::function<void()>& visit);
  void ForEachMember(const std::function<void(const std::string& key)>& visit);

 private:
  void Expect(char wanted);
  void ForEach(char open, char close, const std::function<void()>& visit);
  size_t Scan(bool keep);

  Input& input_;
};

}  // namespace placegraph
