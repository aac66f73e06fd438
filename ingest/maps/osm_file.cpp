// GCC mistakes libosmium's packed buffers for objects that are read past their end.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif

#include <map>
#include <osmium/area/assembler.hpp>
#include <osmium/handler/node_locations_for_ways.hpp>
#include <osmium/index/map/flex_mem.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>
#include <pugixml.hpp>
#include <set>

#include "graph/base/files.hpp"
#include "ingest/core/input.hpp"
#include "ingest/maps/osm.hpp"
#include "ingest/maps/published.hpp"

namespace placegraph {
namespace {

using Locations = osmium::index::map::FlexMem<osmium::unsigned_object_id_type, osmium::Location>;

constexpr size_t kMaxFeatures = 2'000'000, kBufferBytes = 1 << 16;

// JOSM keeps in its files what the user has deleted, and libosmium would read it.
std::set<std::string> DeletedIn(const std::filesystem::path& path) {
  std::set<std::string> ids;
  pugi::xml_document document;
  if (ReadStart(path, 1024).find("JOSM") == std::string::npos || !document.load_file(path.c_str()))
    return ids;
  for (const pugi::xml_node object : document.child("osm").children()) {
    if (std::string_view(object.attribute("action").value()) == "delete")
      ids.insert(fmt::format("{}/{}", object.name(), object.attribute("id").value()));
  }
  return ids;
}

std::vector<LonLat> PlacesOf(const osmium::NodeRefList& nodes) {
  std::vector<LonLat> places;
  for (const osmium::NodeRef& node : nodes) places.push_back({node.lon(), node.lat()});
  return places;
}

struct Collector : osmium::handler::Handler {
  // Nothing if it is of no use.
  std::optional<Feature> Tagged(const osmium::OSMObject& object) const {
    if (object.tags().empty() || !object.visible()) return std::nullopt;
    Feature feature = {fmt::format("{}/{}", osmium::item_type_to_name(object.type()), object.id())};
    for (const osmium::Tag& tag : object.tags()) feature.tags.emplace(tag.key(), tag.value());
    if (!IsOfUse(feature) || deleted.contains(feature.id)) return std::nullopt;
    CheckLimit(features.size() + 1, kMaxFeatures, "the file", "features");
    return feature;
  }

  void relation(const osmium::Relation& relation) {
    if (!relation.tags().has_tag("type", "multipolygon") || !Tagged(relation)) return;
    relations.add_item(relation);
    relations.commit();
    for (const osmium::RelationMember& member : relation.members()) {
      if (member.type() == osmium::item_type::way) members[member.ref()];
    }
  }

  void node(const osmium::Node& node) {
    std::optional<Feature> feature = Tagged(node);
    if (!feature || !node.location().valid()) return;
    feature->shape = Feature::Shape::kPoint;
    feature->rings = {{{node.location().lon(), node.location().lat()}}};
    features.push_back(*std::move(feature));
  }

  void way(const osmium::Way& way) {
    const bool is_whole =
        way.nodes().size() > 1 && std::ranges::all_of(way.nodes(), [](const osmium::NodeRef& node) {
          return node.location().valid();
        });
    if (is_whole && members.contains(way.id())) {
      member_ways.add_item(way);
      members[way.id()] = member_ways.commit();
    }
    std::optional<Feature> feature = Tagged(way);
    if (!feature) return;
    if (is_whole) {
      feature->shape = Feature::Shape::kLine;
      feature->rings = {PlacesOf(way.nodes())};
      for (const osmium::NodeRef& node : way.nodes()) feature->nodes.push_back(node.ref());
    }
    features.push_back(*std::move(feature));
  }

  void Assemble(const osmium::Relation& relation) {
    const Feature tagged = Tagged(relation).value_or(Feature());
    std::vector<const osmium::Way*> ways;
    for (const osmium::RelationMember& member : relation.members()) {
      if (member.type() != osmium::item_type::way) continue;
      const std::optional<size_t> offset = members[member.ref()];
      if (!offset) return features.push_back(tagged);
      ways.push_back(&member_ways.get<osmium::Way>(*offset));
    }
    osmium::memory::Buffer assembled(kBufferBytes);
    const osmium::area::AssemblerConfig config;
    if (!ways.empty()) osmium::area::Assembler{config}(relation, ways, assembled);
    size_t parts = 0;
    for (const osmium::Area& area : assembled.select<osmium::Area>()) {
      for (const osmium::OuterRing& outer : area.outer_rings()) {
        Feature& part = features.emplace_back(tagged);
        if (++parts > 1) part.id += fmt::format("#{}", parts);
        part.shape = Feature::Shape::kPolygon;
        part.rings = {PlacesOf(outer)};
        for (const osmium::InnerRing& inner : area.inner_rings(outer))
          part.rings.push_back(PlacesOf(inner));
      }
    }
    if (parts == 0) features.push_back(tagged);
  }

  std::set<std::string> deleted;
  std::vector<Feature> features;
  osmium::memory::Buffer relations{kBufferBytes}, member_ways{kBufferBytes};
  std::map<osmium::object_id_type, std::optional<size_t>> members;  // Offsets in `member_ways`.
};

}  // namespace

std::vector<Feature> ReadOsmFile(const std::filesystem::path& path) try {
  CheckBytes(std::filesystem::file_size(path), kMaxPublishedBytes, "the file");
  const std::string start = ReadStart(path, 32);
  // By an absolute path, since libosmium would fetch a name that starts with "http:".
  const osmium::io::File file(std::filesystem::absolute(path).string(),
                              start.find("OSMHeader") != std::string::npos ? "pbf"
                              : start.starts_with("BZh")                   ? "osm.bz2"
                              : start.starts_with("\x1f\x8b")              ? "osm.gz"
                                                                           : "osm");
  Collector collector;
  collector.deleted = DeletedIn(path);
  Locations positive, negative;
  osmium::handler::NodeLocationsForWays locations(positive, negative);
  locations.ignore_errors();
  // A pass for each kind, since Overpass puts the nodes last.
  for (const auto kind : {osmium::osm_entity_bits::relation | osmium::osm_entity_bits::node,
                          osmium::osm_entity_bits::way}) {
    osmium::io::Reader reader(file, kind);
    osmium::apply(reader, locations, collector);
    reader.close();
    positive.sort();
    negative.sort();
  }
  for (const osmium::Relation& relation : collector.relations.select<osmium::Relation>())
    collector.Assemble(relation);
  return std::move(collector.features);
} catch (const Error&) {
  throw;
} catch (const std::bad_alloc&) {
  throw;
} catch (const std::exception& error) {
  Fail(kBadInput, "{}", error.what());
}

}  // namespace placegraph
