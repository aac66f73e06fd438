#pragma once

#include <fmt/core.h>

#include <pugixml.hpp>
#include <string>

#include "graph/base/text.hpp"

// What the drawings share.
namespace placegraph::svg {

// Every name goes through here, so that pugixml escapes it.
inline pugi::xml_node Add(
    pugi::xml_node parent, const char* tag, std::string_view text = {},
    std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
  pugi::xml_node node = parent.append_child(tag);
  for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
  if (!text.empty()) node.text() = Printable(text).c_str();
  return node;
}

inline std::string Number(double value) { return fmt::format("{:.0f}", value); }

inline std::string Shortened(std::string text, size_t columns) {
  if (DisplayWidth(text) <= columns) return text;
  text.resize(std::min(text.size(), 8 * columns));
  while (!IsUtf8(text) || DisplayWidth(text) >= columns) text.pop_back();
  return text + "…";
}

// The element that every picture starts with.
inline pugi::xml_node AddCanvas(pugi::xml_node parent, double width, double height) {
  return Add(parent, "svg", {},
             {{"class", "placegraph-map"},
              {"xmlns", "http://www.w3.org/2000/svg"},
              {"width", Number(width)},
              {"height", Number(height)},
              {"viewBox", fmt::format("0 0 {:.0f} {:.0f}", width, height)},
              {"style", fmt::format("--width:{:.0f}px", width)}});
}

}  // namespace placegraph::svg
