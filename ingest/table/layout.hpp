#pragma once

#include "ingest/table/column.hpp"

namespace placegraph {

enum class Layout { kNoObjects, kObjectRows, kLists, kObjectColumns };

// Sets each column's role, from the names and the values so far. A column that could be used and is
// not becomes kUnknown, unless it says the same as another.
Layout ChooseRoles(Columns& columns);

}  // namespace placegraph
