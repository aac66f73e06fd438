#pragma once

namespace placegraph {

// What to do with a source that no longer holds all that a graph has stored of it.
enum class IfChanged {
  kRefuse,
  kReplace,  // It is a correction: its latest recording becomes exactly what it now holds.
  kAdd,      // It is a new recording: the earlier one stays, too.
};

}  // namespace placegraph
