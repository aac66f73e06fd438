#pragma once

#include <string>

#include "placegraph/message.hpp"

namespace placegraph {

// "seen there 2 hours ago", "in 40% of such rooms, and often near the toaster".
std::string ToText(const Message::Reason& reason, std::string_view language);

}  // namespace placegraph
