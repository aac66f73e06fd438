#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Parses words by data/vocabulary/sign_words.txt. Only this folder and the sign reader parse a
// sign's writing; all other code takes a SignMeaning.
namespace placegraph {

struct Writing {
  std::string label;         // "exit" for "Sortie 3 Opéra". Empty if it has no known meaning.
  std::string identifier;    // "3". Empty if it has none, or several among words.
  std::string words;         // The rest, as written: "Sortie Opéra".
  std::string detail;        // Those words that do not just give the label: "Opéra".
  std::string_view variant;  // A finer name than the label: "emergency_exit".
  std::vector<std::string_view> mentions;  // Every label that it names, even to deny it.
  bool is_ambiguous = false;               // "Women" may be a shop's department.
  bool is_denial = false;                  // "No exit", "Lift out of order" or just "Closed".
  bool is_disclaimer = false;   // "Not an exit": a denial that says nothing of other exits.
  bool is_prohibition = false;  // A denial that forbids.
  bool is_warning = false;      // "Mind the step", or a prohibition that names no way.

  // "Lift out of order", but not "No refunds".
  bool DeniesAWay() const { return is_denial && !mentions.empty(); }

  // An arrow beside a warning, or beside what is closed, does not lead to it.
  bool CanPoint() const { return !is_warning && !DeniesAWay(); }
};

inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
inline bool HasDigit(std::string_view text) { return std::ranges::any_of(text, IsDigit); }

// With full-width and Arabic digits as 0 to 9, and a tilde between them as a dash.
std::string PlainDigits(std::string_view text);

// Splits at spaces, and where the script changes, as in "出口EXIT" and "3号". A reader often loses
// the space in "Sortie3" or "3Opéra", and finds some in "101 - 110".
std::vector<std::string> Tokens(std::string_view line);

Writing ParseWriting(std::string_view line);

// Whether it makes the number before it a distance or a time.
bool IsUnit(std::string_view token);

// Where the tokens begin that a line excepts, as "All gates except 12" does. Else their count.
size_t FirstExcepted(std::span<const std::string> tokens);

// Whether a phrase starts in one line and ends in the next.
bool PhraseRunsOn(std::string_view line, std::string_view next);

// The label of a sign that has both, either of which may be empty; nothing if they are at odds.
std::optional<std::string> JointLabel(const std::string& a, const std::string& b);

}  // namespace placegraph
