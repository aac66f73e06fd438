#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// What is asked for, without the question, in any language of data/locales: "onde fica o banheiro
// mais próximo?" gives "nearest banheiro". Other text stays as it is.
std::string Requested(std::string_view request);

// The scenes that a language other than English calls so.
std::vector<std::string> ScenesCalled(std::string_view name);

}  // namespace placegraph
