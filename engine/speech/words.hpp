#pragma once

#include <string>
#include <string_view>

#include "engine/speech/locale.hpp"
#include "placegraph/message.hpp"

// The parts of sentences that signs, places and routes share.
namespace placegraph {

// "step.via" if `is_so`, and else "step".
std::string KeyIf(std::string key, bool is_so, std::string_view variant);

// Leaves out whatever a synthesiser could take for markup, or a listener for our own advice.
std::string Plain(std::string text);

std::string WithoutStop(std::string sentence);

std::string SignSentence(const Message::Way& way, const Locale& locale);
std::string SignSentence(const Message::SignInView& seen, const Locale& locale);

}  // namespace placegraph
