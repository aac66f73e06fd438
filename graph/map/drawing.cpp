#include "graph/map/drawing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <sstream>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/map/diff.hpp"
#include "graph/map/layout.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/plan.hpp"
#include "graph/map/svg.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

using namespace svg;

// In pixels.
constexpr int kCellWidth = 250, kCellHeight = 112, kBoxWidth = 176, kBoxHeight = 62, kMargin = 20;
constexpr size_t kNameColumns = 19, kSmallColumns = 27;

constexpr const char* kPictureStyle =
    "svg{font:11px sans-serif;background:white}text{text-anchor:middle;fill:#222}"
    ".name{font-size:14px;font-weight:bold}rect{stroke:#456}path{fill:none;stroke:#678;"
    "stroke-width:2}.via{stroke:#b40;stroke-dasharray:6 4}"
    ".route{stroke:#06c;stroke-width:6}.way{stroke:white;stroke-width:4;paint-order:stroke}"
    ".level{font-size:17px;text-anchor:start}.rule{stroke:#ccc;stroke-width:1}";
constexpr const char* kPageStyle =
    "body{font:15px sans-serif;margin:2em;color:#222}div{overflow:auto}"
    "svg{max-width:100%;min-width:min(var(--width),max(100%,var(--width)*.6));height:auto}"
    "table{border-collapse:collapse;margin-top:2em}tr:target{background:#ffe9a8}"
    "td,th{border-top:1px solid #ccc;padding:.4em .8em;text-align:left;vertical-align:top;"
    "overflow-wrap:anywhere;min-width:5em;max-width:32em}";

std::string ClosureText(double until) {
  return until == kUntilOpened ? "closed" : "closed until " + TimeText(until);
}

std::string ConnectionLabel(const Building::Connection& link) {
  std::vector<std::string> parts = {WayText(link), link.has_steps ? "steps" : "",
                                    link.is_one_way ? "one way" : "",
                                    link.closed_until ? ClosureText(*link.closed_until) : "",
                                    link.distance ? fmt::format("{:.1f} m", *link.distance) : ""};
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, ", "));
}

std::pair<double, double> Centre(Cell cell) {
  return {kMargin + (cell.first + 0.5) * kCellWidth, kMargin + (cell.second + 0.5) * kCellHeight};
}

// All connections between two rooms, drawn as one line.
struct Line {
  std::vector<std::string> ways;
  bool has_via = false, is_on_route = false;
};

void AddLine(pugi::xml_node svg, const Line& line, Cell from, Cell to) {
  const auto [x1, y1] = Centre(from);
  const auto [x2, y2] = Centre(to);
  // A straight line would seem to join the rooms that it passes under.
  const bool passes = std::gcd(from.first - to.first, from.second - to.second) > 1;
  // It bends to the right, since the picture's left edge is near.
  const double bend = (passes ? std::copysign(1, y2 - y1) : 0) / std::hypot(x2 - x1, y2 - y1);
  const double dx = (y2 - y1) * bend * kCellWidth, dy = (x1 - x2) * bend * kCellHeight;
  const double x = (x1 + x2) / 2, y = (y1 + y2) / 2;
  Add(svg, "path", {},
      {{"class", line.is_on_route ? "route"
                 : line.has_via   ? "via"
                                  : ""},
       {"d", fmt::format("M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}", x1, y1, x + dx, y + dy, x2,
                         y2)}});
  constexpr double kLineHeight = 16;
  double down = 4 - kLineHeight * static_cast<double>(line.ways.size() - 1) / 2;
  for (const std::string& way : line.ways) {
    Add(svg, "text", Shortened(way, kNameColumns),
        {{"class", "way"}, {"x", Number(x + dx / 2)}, {"y", Number(y + dy / 2 + down)}});
    down += kLineHeight;
  }
}

void AddRoom(pugi::xml_node parent, const Building::Room& room, Cell cell) {
  const auto [x, y] = Centre(cell);
  Add(parent, "title", room.name);
  const std::string fill = room.scene.empty()
                               ? "#eee"
                               : fmt::format("hsl({},60%,90%)", Hash64(SceneKey(room.scene)) % 360);
  Add(parent, "rect", {},
      {{"x", Number(x - kBoxWidth / 2.0)},
       {"y", Number(y - kBoxHeight / 2.0)},
       {"width", Number(kBoxWidth)},
       {"height", Number(kBoxHeight)},
       {"rx", "6"},
       {"fill", fill}});
  Add(parent, "text", Shortened(room.name, kNameColumns),
      {{"class", "name"}, {"x", Number(x)}, {"y", Number(y - 11)}});
  Add(parent, "text", Shortened(KindText(room), kSmallColumns),
      {{"x", Number(x)}, {"y", Number(y + 6)}});
  Add(parent, "text", Shortened(ObjectsText(room, 4), kSmallColumns),
      {{"x", Number(x)}, {"y", Number(y + 21)}});
}

void AddPicture(pugi::xml_node parent, const Building& building, const DrawnRoute& route,
                bool has_table) {
  if (HasPlan(building)) return AddPlan(parent, building, route.rooms);
  const auto [cells, headings] = LayOut(building);
  Cell last;
  for (const auto& [column, row] : cells)
    last = {std::max(last.first, column), std::max(last.second, row)};
  const int width = (last.first + 1) * kCellWidth + 2 * kMargin,
            height = (last.second + 1) * kCellHeight + 2 * kMargin;
  const pugi::xml_node svg = AddCanvas(parent, width, height);
  Add(svg, "style", kPictureStyle);
  for (const auto& [row, heading] : headings) {
    const double y = Centre({0, row}).second + kMargin;
    Add(svg, "path", {},
        {{"class", "rule"}, {"d", fmt::format("M{} {:.0f}H{}", kMargin, y + 8, width - kMargin)}});
    Add(svg, "text", heading, {{"class", "level"}, {"x", Number(kMargin)}, {"y", Number(y)}});
  }
  std::map<std::pair<size_t, size_t>, Line> lines;
  for (const Building::Connection& link : building.connections) {
    Line& line = lines[std::minmax(link.from, link.to)];
    line.ways.push_back(ConnectionLabel(link));
    line.has_via = line.has_via || !WayText(link).empty();
  }
  for (size_t i = 1; i < route.rooms.size(); ++i)
    lines[std::minmax(route.rooms[i - 1], route.rooms[i])].is_on_route = true;
  for (const auto& [ends, line] : lines) AddLine(svg, line, cells[ends.first], cells[ends.second]);
  for (size_t i = 0; i < cells.size(); ++i) {
    AddRoom(has_table ? Add(svg, "a", {}, {{"href", fmt::format("#room{}", i)}}) : Add(svg, "g"),
            building.rooms[i], cells[i]);
  }
}

std::string Serialise(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(
      text, " ",
      pugi::format_indent | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  return text.str();
}

}  // namespace

std::string SizeText(const Building& building) {
  return Plural(building.rooms.size(), "room") + " and " +
         Plural(building.connections.size(), "connection");
}

std::string KindText(const Building::Room& room) {
  return (room.scene.empty() || room.is_scene_given ? "" : "probably ") + Spoken(room.scene);
}

std::string ObjectsText(const Building::Room& room, size_t limit) {
  std::vector<std::string> names;
  for (const auto& object : std::span(room.objects).first(std::min(limit, room.objects.size())))
    names.push_back(object.name + (object.count > 1 ? fmt::format(" ({})", object.count) : ""));
  const size_t more = room.objects.size() - names.size();
  return fmt::format("{}{}", fmt::join(names, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

std::vector<std::string> ConnectionTexts(const Building& building) {
  std::vector<std::string> texts(building.rooms.size());
  for (const Building::Connection& link : building.connections) {
    const std::string way = ConnectionLabel(link);
    for (const auto& [here, there] : {std::pair(link.from, link.to), {link.to, link.from}}) {
      if (link.is_one_way && here != link.from) continue;
      texts[here] += (texts[here].empty() ? "" : ", ") + building.rooms[there].name +
                     (way.empty() ? "" : " (" + way + ")");
    }
  }
  return texts;
}

std::string DrawSvg(const Building& building, const DrawnRoute& route) {
  pugi::xml_document document;
  AddPicture(document, building, route, /*has_table=*/false);
  return Serialise(document);
}

std::string DrawPage(const Building& building, const DrawnRoute& route) {
  pugi::xml_document document;
  const pugi::xml_node html =
      Add(document, "html", {}, {{"class", "placegraph-map"}, {"lang", "en"}});
  const pugi::xml_node head = Add(html, "head"), body = Add(html, "body");
  std::set<std::string> sites;
  for (const Building::Room& room : building.rooms) sites.insert(room.site);
  if (!route.rooms.empty()) sites = {building.rooms[route.rooms[0]].site};
  const bool has_name = sites.size() == 1 && !sites.begin()->empty();
  const std::string title = "A map of " + (has_name ? *sites.begin() : SizeText(building));
  Add(head, "meta", {}, {{"charset", "utf-8"}});
  Add(head, "meta", {}, {{"name", "viewport"}, {"content", "width=device-width"}});
  Add(head, "title", title);
  Add(head, "style", kPageStyle);
  Add(body, "h1", title);
  const pugi::xml_node list = route.sentences.empty() ? body : Add(body, "ol");
  for (const std::string& sentence : route.sentences) Add(list, "li", sentence);
  AddPicture(Add(body, "div"), building, route, /*has_table=*/true);
  const pugi::xml_node table = Add(body, "table"), heading = Add(table, "tr");
  const bool has_plan = HasPlan(building);
  for (const char* name : {"Room", "Kind", has_plan ? "Id" : "Leads to", "Objects", "Signs"})
    Add(heading, "th", name);
  const std::vector<std::string> ways = ConnectionTexts(building);
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    const Building::Room& room = building.rooms[i];
    if (room.is_waypoint || (!room.site.empty() && !sites.contains(room.site))) continue;
    const pugi::xml_node row = Add(table, "tr", {}, {{"id", fmt::format("room{}", i)}});
    std::string signs;
    for (const Building::Notice& sign : room.signs)
      signs += (signs.empty() ? "" : "; ") + ToText(sign);
    Add(row, "th", room.name, {{"scope", "row"}});
    for (const std::string& text :
         {KindText(room), has_plan ? room.id : ways[i], ObjectsText(room, SIZE_MAX), signs})
      Add(row, "td", text);
  }
  if (!building.credit.empty()) Add(body, "p", "Map data: " + building.credit);
  return "<!DOCTYPE html>\n" + Serialise(document);
}

}  // namespace placegraph
