#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

#include "graph/base/files.hpp"
#include "placegraph/error.hpp"

namespace placegraph {

// Checks that `action` throws an Error of `kind` whose message contains `words`.
template <typename Action>
void CheckFails(Error::Kind kind, std::string_view words, Action action) {
  try {
    action();
    FAIL_CHECK("no error; expected one with: " << words);
  } catch (const Error& error) {
    const std::string message = error.what();
    INFO(message);
    CHECK(error.kind() == kind);
    CHECK(message.find(words) != std::string::npos);
  }
}

// A folder that is removed with its contents.
class TempFolder {
 public:
  TempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "placegraph-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  std::filesystem::path Write(std::string_view name, std::string_view contents) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    WriteFile(path_ / name, contents);
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace placegraph
