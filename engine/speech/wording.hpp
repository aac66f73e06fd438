#pragma once

#include <string>
#include <string_view>

#include "placegraph/message.hpp"

// Phrases that are parts of sentences, and are also shown alone.
namespace placegraph {

// "the guest bedroom", but "bedroom 2" and "Anna's room".
std::string WithArticle(std::string_view room);

// "seen there 2 hours ago", "in 40% of such rooms, and often near the toaster".
std::string ToText(const Message::Reason& reason);

}  // namespace placegraph
