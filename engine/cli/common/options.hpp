#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/cli/common/command.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/read.hpp"

// The options that several commands share.
namespace placegraph::cli {

Option GraphOption(std::string* graph);
Option JsonOption(bool* json);
Option MapOption(std::string* map);
Option AvoidOption(std::vector<std::string>* avoid);

// With the map at that path, unless it is empty.
EngineOptions WithMap(EngineOptions options, const std::string& map, ReadOptions reading);

// --graph, --method, --sensor, --scenes, --building, --aliases and --language.
class EngineArguments {
 public:
  Options Declare();
  EngineOptions Get() const;

 private:
  std::string graph_;
  std::string method_ = "learned";
  std::string sensor_, building_, language_;
  std::vector<std::string> scenes_;
  std::vector<std::string> aliases_;
};

// How observations are read from files.
class ReadArguments {
 public:
  Options Declare();
  // Only for commands that use scene labels: elsewhere --scene would be a typo for --scenes.
  Options DeclareWithScenes();

  // What is skipped goes to standard error.
  ReadOptions Get() const;

 private:
  ReadOptions options_;
  std::vector<std::string> columns_;
  std::string scene_table_;
};

inline std::vector<std::filesystem::path> Paths(const std::vector<std::string>& arguments) {
  return {arguments.begin(), arguments.end()};
}

}  // namespace placegraph::cli
