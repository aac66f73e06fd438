#include "ingest/table/column_names.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "placegraph/read.hpp"

namespace placegraph {
namespace {

using enum Role;
using Named = std::pair<Role, std::string_view>;

constexpr auto kRoles = std::to_array<Named>({
    {kVideo, "video"},
    {kImage, "image"},
    {kFrame, "frame"},
    {kTime, "t"},
    {kScene, "scene"},
    {kObject, "object"},
    {kList, "objects"},
    {kCounted, "counted"},
    {kCount, "count"},
    {kScore, "score"},
    {kPercent, "percent"},
    {kIgnored, "ignore"},
});

// As SpellingKeys, in order of rank.
constexpr auto kCommonNames = std::to_array<Named>({
    {kImage,
     "imageid imagename imagefile imagepath filename #filename filepath image img imgid imgname "
     "imgpath roomid observation observationid sample sampleid"},
    {kId, "id"},
    {kImage, "file path"},
    {kFrame, "frameid framenumber frameindex frameidx framenum frameno framenr frame"},
    {kImage, "photo"},
    {kVideo,
     "video videoid videoname videopath videofile clip clipid sequence sequenceid recording camera "
     "cameraid cameraname cam camid"},
    {kTime, "t timestamp stamp time seconds secs time(s) t(s) datetime"},
    {kScene,
     "scene scenename scenelabel scenecategory scenetype sceneclass roomtype roomlabel room place"},
    {kObject,
     "object objectname objectlabel objectclass objecttype regionattributes labelname classname "
     "categoryname item label name class category classid categoryid labelid cls prediction"},
    {kList, "objects objectlist objectnames items labels classes detections"},
    {kCount, "count counts quantity qty instances amount number num n present"},
    {kSerial,
     "track trackid trackerid trackingid objectid instanceid detectionid annotationid regionid "
     "index row no # unnamed:0"},
    {kGeometry, "regionshapeattributes"},
    {kIgnored,
     "note notes comment comments description remarks total grandtotal all sum color colour pose "
     "occluded "
     "truncated difficult visibility iscrowd isoccluded istruncated isgroupof isdepiction "
     "isinside supercategory material createdat updatedat"},
    {kProperty,
     "annotator author source split subset lat lon latitude longitude regioncount objectcount "
     "numobjects numdetections fileattributes val valid validation test blur blurry night flash "
     "indoor outdoor"},
});

// Other names are known by their words, with any digits left out.
constexpr std::string_view kScoreWords =
    "score scores conf confs confidence confidences prob probs proba probability probabilities "
    "certainty likelihood";
constexpr std::string_view kPercentWords = "% (%) [%] pct percent percentage";
constexpr std::string_view kDetectionWords =
    "object obj class cls label det detection detector pred predicted prediction box bbox "
    "level value";
constexpr std::string_view kGeometryWords =
    "x y z w h xmin ymin xmax ymax cx cy xc yc xcenter ycenter xtl ytl xbr ybr xyxy xywh xclickx "
    "xclicky left top right bottom width height area depth distance angle rotation box boxes bbox "
    "bboxes bb points polygon segments segmentation keypoints mask coordinates";
constexpr std::string_view kGeometryQualifiers =
    "min max center centre bounding pos position norm normalized rel relative original image img "
    "frame object obj px m";
constexpr std::string_view kLastWordsOfProperties =
    "id idx index number no nr size bytes age date year month day hour minute time duration at ms "
    "fps storey epoch trial version fold threshold thresh temperature humidity brightness exposure";

Meaning ByWords(std::string_view name) {
  constexpr uint16_t kRank = UINT16_MAX - 1;
  std::string text = Words(name);
  const bool is_numbered = std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; }) > 0;
  std::ranges::replace(text, '.', ' ');  // pandas flattens records to "box.x1".
  if (text.ends_with('%')) {
    text.pop_back();
    text += " %";
  }
  const std::vector<std::string_view> words = Split(text, ' ');
  const auto among = [&](std::string_view list) {
    return std::ranges::count_if(words, [&](auto word) { return IsOneOf(word, list); });
  };
  const auto all = std::ssize(words);
  if (words.empty()) return {};
  if (is_numbered && all == 1 && among("object item")) return {kList, kRank};
  if (is_numbered && all == 1 && among("count quantity qty")) return {kCount, kRank};
  if (among(kScoreWords) &&
      among(kScoreWords) + among(kPercentWords) + among(kDetectionWords) == all) {
    return {among(kPercentWords) ? kPercent : kScore, kRank};
  }
  if (among(kScoreWords) && among("scene room place")) return {kProperty, kRank};
  // A `left_image` is an image.
  const bool is_part = !IsOneOf(words.back(), "image img frame object obj");
  if (is_part && among(kGeometryWords) &&
      among(kGeometryWords) + among(kGeometryQualifiers) == all) {
    return {kGeometry, kRank};
  }
  return IsOneOf(words.back(), kLastWordsOfProperties) ? Meaning{kProperty, kRank} : Meaning();
}

Meaning DefaultMeaning(std::string_view name, std::string_view key) {
  static const auto kMeanings = [] {
    NameMap<Meaning> meanings;
    for (const auto& [role, names] : kCommonNames) {
      for (const std::string_view usual : Split(names, ' ')) {
        meanings.emplace(usual,
                         Meaning{role, static_cast<uint16_t>(meanings.size() + kNativeRank + 1)});
      }
    }
    return meanings;
  }();
  const Meaning* meaning = Find(kMeanings, key);
  return meaning ? *meaning : ByWords(name);
}

}  // namespace

std::vector<std::string> ColumnRoles() {
  std::vector<std::string> names;
  names.reserve(kRoles.size());
  for (const auto& [role, name] : kRoles) names.emplace_back(name);
  return names;
}

ColumnNames::ColumnNames(const std::map<std::string, std::string>& given) {
  for (const auto& [column, role] : given) {
    const auto* const found = std::ranges::find(kRoles, SpellingKey(role), &Named::second);
    if (found == kRoles.end()) {
      Fail(kBadOption, "the column \"{}\" cannot be \"{}\"; the roles are {}", Excerpt(column),
           Excerpt(role), fmt::join(ColumnRoles(), ", "));
    }
    given_[SpellingKey(column)] = found->first;
  }
}

Meaning ColumnNames::Of(std::string_view name) const {
  constexpr size_t kMaxRecent = 4096;
  if (name.size() > kMaxNameBytes) return {};
  if (const Meaning* meaning = Find(recent_, name)) return *meaning;
  if (recent_.size() == kMaxRecent) recent_.clear();
  const std::string key = SpellingKey(name);
  const Role* given = Find(given_, key);
  return recent_[std::string(name)] = given ? Meaning{*given, 0} : DefaultMeaning(name, key);
}

bool MentionsScore(std::string_view text) {
  std::string words = Words(text);
  std::ranges::replace_if(
      words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(Split(words, ' '),
                             [](auto word) { return IsOneOf(word, kScoreWords); });
}

std::string RoleHint(std::string_view column, std::string_view roles) {
  if (roles.empty())
    return fmt::format("pass it over with `columns=\"{}=ignore\"`", Excerpt(column));
  return fmt::format("say what it holds with `columns=\"{}=ROLE\"`, where ROLE is {} or ignore",
                     Excerpt(column), fmt::join(Split(roles, ' '), ", "));
}

}  // namespace placegraph
