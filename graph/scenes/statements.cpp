#include "graph/scenes/statements.hpp"

#include <set>

#include "graph/base/bytes.hpp"
#include "graph/base/text.hpp"

namespace placegraph {

namespace {

Statements WithinLimit(Statements statements) {
  if (statements.size() > kMaxStatements)
    Fail(kBadInput, "a graph holds at most {} stated things", kMaxStatements);
  return statements;
}

}  // namespace

Statements Overriding(Statements older, const Statements& newer) {
  std::set<std::string> scenes;
  for (const Statement& statement : newer) scenes.insert(SceneKey(statement.scene));
  std::erase_if(older, [&](const Statement& old) { return scenes.contains(SceneKey(old.scene)); });
  older.insert(older.end(), newer.begin(), newer.end());
  return WithinLimit(std::move(older));
}

Statements Joined(Statements ours, const Statements& theirs) {
  const auto key = [](const Statement& each) {
    return std::pair(SceneKey(each.scene), SpellingKey(each.object));
  };
  std::set<std::pair<std::string, std::string>> stated;
  for (const Statement& statement : ours) stated.insert(key(statement));
  for (const Statement& statement : theirs) {
    if (!stated.contains(key(statement))) ours.push_back(statement);
  }
  return WithinLimit(std::move(ours));
}

std::string EncodeStatements(const Statements& statements) {
  ByteWriter out;
  for (const Statement& statement : statements) {
    out.Text(statement.scene);
    out.Text(statement.object);
    out.Number(statement.percent);
  }
  return std::move(out).bytes();
}

Statements DecodeStatements(std::string_view bytes) {
  Statements statements;
  for (ByteReader in(bytes); !in.rest().empty();) {
    statements.push_back(
        {std::string(in.Text()), std::string(in.Text()), static_cast<uint32_t>(in.Number(100))});
  }
  return statements;
}

}  // namespace placegraph
