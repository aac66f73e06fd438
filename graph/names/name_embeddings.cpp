#include "graph/names/name_embeddings.hpp"

#include "graph/base/bytes.hpp"
#include "graph/base/text.hpp"

namespace placegraph {

// The names have a line each, and then comes a zero byte. A row is a float and its multiples.
NameEmbeddings::NameEmbeddings(std::string_view bytes)
    : names_(Split(bytes.substr(0, bytes.find('\0')), '\n')),
      rows_(bytes.substr(bytes.find('\0') + 1)) {}

std::vector<float> NameEmbeddings::Row(size_t name) const {
  ByteReader in(rows_.substr(name * (sizeof(float) + kLength)));
  const auto step = in.Fixed<float>();
  std::vector<float> row(kLength);
  for (float& value : row) value = step * static_cast<float>(in.Fixed<int8_t>());
  return row;
}

}  // namespace placegraph
