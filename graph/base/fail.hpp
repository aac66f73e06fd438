#pragma once

#include <fmt/core.h>

#include <utility>

#include "placegraph/error.hpp"

namespace placegraph {

using enum Error::Kind;

template <typename... Args>
[[noreturn]] void Fail(Error::Kind kind, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(kind, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace placegraph
