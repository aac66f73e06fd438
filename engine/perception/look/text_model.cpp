// The text tower is large and seldom needed, so it is opened for each use.
#include <fstream>
#include <opencv2/core.hpp>

#include "engine/perception/look/tokenizer.hpp"
#include "engine/perception/model_loader.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/names/name_embeddings.hpp"
#include "graph/scenes/limits.hpp"
#include "query/things/thing_query.hpp"

namespace placegraph {
namespace {

// As in data/recipes/look/towers.py. The tower was trained on texts that are padded to this length.
constexpr int kTokens = 64, kEndToken = 1;
constexpr int kWidth = NameEmbeddings::kLength;

std::vector<int> PaddedTokens(std::string_view model, const std::string& text) {
  std::vector<int> tokens = Tokenise(model, text);
  tokens.resize(std::min<size_t>(tokens.size(), kTokens - 1));
  tokens.push_back(kEndToken);
  tokens.resize(kTokens);
  return tokens;
}

// The file has a row for each position, and then one for each token. Only those in use are read.
cv::Mat LookUp(const std::filesystem::path& table, const std::vector<int>& tokens) {
  std::ifstream file(table, std::ios::binary);
  const auto read = [&](std::streamoff row) {
    constexpr std::streamoff kRowBytes = kWidth * sizeof(float);
    cv::Mat1f values(1, kWidth);
    if (!file.seekg(row * kRowBytes).read(values.ptr<char>(), kRowBytes)) FailWithErrno(table);
    return values;
  };
  cv::Mat rows;
  for (int at = 0; at < kTokens; ++at) rows.push_back(read(at) + read(kTokens + tokens[at]));
  return rows.reshape(1, {1, 1, kTokens, kWidth});
}

}  // namespace

std::vector<float> EmbedThing(std::string_view words, const ModelOptions& models,
                              const RuntimeOptions& runtime) {
  CheckObject({std::string(words)});
  const Runtime started(runtime);
  ModelLoader loader(models, {hub::kTokenizer, hub::kText, hub::kTokenTable}, started);
  const std::string tokenizer = ReadFile(loader.Get(hub::kTokenizer));
  const Session tower = loader.Load(hub::kText);
  const std::filesystem::path table = loader.Get(hub::kTokenTable);
  std::vector<float> embeddings;
  for (const std::string& name : WordsAndRivals(words)) {
    const std::string caption =
        fmt::format("a photo of {} {}.", name.find_first_of("aeiou") == 0 ? "an" : "a", name);
    const std::vector<float> own =
        ToThing(std::move(tower.Run(LookUp(table, PaddedTokens(tokenizer, caption)))[0].values));
    embeddings.insert(embeddings.end(), own.begin(), own.end());
  }
  return embeddings;
}

}  // namespace placegraph
