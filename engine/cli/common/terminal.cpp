#include "engine/cli/common/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <utility>

#include "graph/base/files.hpp"

namespace placegraph::cli {
namespace {

constexpr const char* kWipeLine = "\r\x1b[K";
bool progress_is_shown = false;

void WipeProgress() {
  if (progress_is_shown) std::fputs(kWipeLine, stderr);
  progress_is_shown = false;
}

}  // namespace

void Print(std::string_view text) {
  WipeProgress();
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    FailWithErrno("standard output");
  }
}

void Flush() {
  WipeProgress();
  if (std::fflush(stdout) != 0) FailWithErrno("standard output");
}

std::string WithFlags(std::string_view message) {
  std::string text(message);
  for (const std::string_view option :
       Split("add aliases as columns encoding format kind labels method replace "
             "scene scene_from_folder scene_table threads topic",
             ' ')) {
    std::string flag = fmt::format("--{}", option == "columns" ? "column" : option);
    std::ranges::replace(flag, '_', '-');
    const std::string start = fmt::format("`{}", option);
    for (size_t at = 0; (at = text.find(start, at)) != std::string::npos; ++at) {
      const size_t after = at + start.size(), end = text.find('`', after);
      if (end == std::string::npos || (end != after && text[after] != '=')) continue;
      text.replace(at, end + 1 - at,
                   end == after ? flag : flag + ' ' + text.substr(after + 1, end - after - 1));
    }
  }
  return text;
}

void PrintError(std::string_view message) { PrintNote("placegraph: " + WithFlags(message)); }

void PrintNote(std::string_view message) {
  WipeProgress();
  std::fflush(stdout);
  std::fputs((Printable(message) + '\n').c_str(), stderr);
}

Progress TerminalProgress() {
  if (!isatty(STDERR_FILENO)) return {};
  using Clock = std::chrono::steady_clock;
  return [shown = Clock::now()](std::string_view stage, uint64_t done, uint64_t total) mutable {
    if (Clock::now() - shown < std::chrono::milliseconds(200)) return;
    shown = Clock::now();
    const std::string amount =
        total > 0 ? fmt::format("{}%", 100 * done / total) : fmt::format("{}", done);
    std::fputs(fmt::format("{}{}: {}", kWipeLine, Printable(stage), amount).c_str(), stderr);
    progress_is_shown = true;
  };
}

Progress DownloadProgress() {
  if (isatty(STDERR_FILENO)) return TerminalProgress();
  return [shown = uint64_t{0}](std::string_view name, uint64_t done, uint64_t total) mutable {
    const uint64_t quarter = 4 * done / total;
    if (std::exchange(shown, quarter) < quarter)
      PrintNote(fmt::format("{}: {}%", name, 25 * quarter));
  };
}

std::string Table(std::string_view alignment, const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], DisplayWidth(Printable(row[i])));
    }
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = Printable(row[i]);
      const std::string padding(widths[i] - DisplayWidth(cell), ' ');
      line += (alignment[i] == 'r' ? padding + cell : cell + padding) + "  ";
    }
    table += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return table;
}

}  // namespace placegraph::cli
