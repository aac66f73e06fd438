#pragma once

#include <functional>

#include "ingest/input.hpp"
#include "placegraph/read.hpp"

namespace placegraph {

// A reader fills in `record`'s observation and line, and calls `emit` for each one. It throws
// kBadInput with just the cause; the caller adds the file and line.
using Reader = void (*)(Input& input, Record& record, const std::function<void()>& emit);

void ReadJsonLines(Input& input, Record& record, const std::function<void()>& emit);

}  // namespace placegraph
