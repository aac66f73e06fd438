#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/base/progress.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {

// To standard output, as it is: pass users' names through Printable() first. Both throw if the
// output cannot be written.
void Print(std::string_view text);
void Flush();

// One line to standard output, made printable.
inline void PrintLine(std::string_view line) { Print(Printable(line) + '\n'); }

// A message of the library's, with its `option=value` as the command line has it.
std::string WithFlags(std::string_view message);

// One line to standard error, made printable.
void PrintError(std::string_view message);
void PrintNote(std::string_view message);

// Shows one changing line on standard error if that is a terminal; the next output wipes it.
Progress TerminalProgress();

// The same; or, where that is no terminal, a line for each quarter.
Progress DownloadProgress();

// Rows in aligned columns, made printable. `alignment` has 'l' or 'r' for each column.
std::string Table(std::string_view alignment, const std::vector<std::vector<std::string>>& rows);

}  // namespace placegraph::cli
