#pragma once

#include <string>
#include <string_view>

#include "placegraph/building.hpp"

// Pictures of a building, which need no other file and hold no script.
namespace placegraph {

// The start of each kind of file.
inline constexpr std::string_view kSvgSignature = "<svg class=\"placegraph-map\"";
inline constexpr std::string_view kPageSignature =
    "<!DOCTYPE html>\n<html class=\"placegraph-map\"";

struct DrawnRoute {
  std::vector<size_t> rooms;  // From the start to the end.
  std::vector<std::string> sentences;
};

std::string DrawSvg(const Building& building, const DrawnRoute& route = {});

// The picture, and a table of all that the rooms hold.
std::string DrawPage(const Building& building, const DrawnRoute& route = {});

// "5 rooms and 4 connections".
std::string SizeText(const Building& building);

// "bedroom", "probably bedroom" or nothing.
std::string KindText(const Building::Room& room);

// "bed, lamp (2) and 3 more".
std::string ObjectsText(const Building::Room& room, size_t limit);

// For each room, as "hall (4.0 m), landing (stairs)".
std::vector<std::string> ConnectionTexts(const Building& building);

}  // namespace placegraph
