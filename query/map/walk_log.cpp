#include "query/map/walk_log.hpp"

#include <algorithm>
#include <utility>

#include "graph/map/ways.hpp"
#include "graph/scenes/drops.hpp"
#include "graph/scenes/views.hpp"
#include "query/map/climbs.hpp"
#include "query/map/sightings.hpp"

namespace placegraph {
namespace {

// A moment ends early if the scene changes.
constexpr double kMomentSeconds = 0.249, kShortestMomentSeconds = 0.099;

// For a wheelchair, false stairs cost a detour and missed stairs a fall, so one reading is enough.
bool ShowsStairs(const Evidence& evidence) {
  const auto is_stairs = [](std::string_view name) { return HasSteps(ParseWayKind(name)); };
  const auto marks_stairs = [&](const SignMeaning& sign) {
    return sign.is_here && is_stairs(sign.sign);
  };
  return std::ranges::any_of(evidence.objects, is_stairs, &Object::name) ||
         std::ranges::any_of(evidence.signs, marks_stairs) ||
         is_stairs(DropInView(evidence.looks).value_or(""));
}

bool TellsScene(const NameResolver& resolver, const Evidence& evidence) {
  return !evidence.looks.empty() ||
         std::ranges::any_of(evidence.objects, [&](const Object& object) {
           const auto match = resolver.FindObject(object.name);
           return match && !resolver.IsBackground(match->object);
         });
}

bool IsOpenFor(const Moment& open, const Moment& next) {
  const bool has_changed = open.scene != next.scene || open.tracked_scene != next.tracked_scene;
  return !next.follows_break && open.shows_place == next.shows_place &&
         open.seconds < (has_changed ? kShortestMomentSeconds : kMomentSeconds);
}

void Extend(Moment& open, Moment next) {
  open.time = next.time;
  open.seconds += next.seconds;
  for (bool Moment::*flag :
       {&Moment::has_moved, &Moment::is_sure, &Moment::shows_stairs, &Moment::tells_scene})
    open.*flag = open.*flag || next.*flag;
  if (!open.pose) open.pose = next.pose;
  if (next.floor) open.floor = next.floor;
  if (!next.plates.empty()) open.plates = std::move(next.plates);
  open.signs.insert(open.signs.end(), next.signs.begin(), next.signs.end());
  NameMap<size_t> numbers;
  for (const Moment::Sighting& own : open.objects) numbers.emplace(own.object.name, numbers.size());
  for (const auto& [object, seconds] : next.objects) {
    const size_t* number = Find(numbers, object.name);
    Moment::Sighting& own =
        number ? open.objects[*number] : open.objects.emplace_back(Moment::Sighting{object});
    own.object.count = std::max(own.object.count, object.count);
    own.object.score = std::max(own.object.score, object.score);
    own.seconds += seconds;
  }
}

}  // namespace

WalkLog::WalkLog(const Classifier& classifier, double frames_per_second)
    : classifier_(classifier), stream_(classifier, nullptr, frames_per_second) {}

void WalkLog::Add(Evidence& evidence, std::optional<double> t) {
  using enum StreamClock::Step::Kind;
  Entry entry = {.step = stream_.Advance(t), .stamp = t};
  Moment& moment = entry.moment;
  moment.shows_stairs = ShowsStairs(evidence);  // Before the signs are confirmed.
  const Answer answer = stream_.Observe(evidence, {1});
  const Answer::Candidate own = stream_.FrameScene();
  moment.seconds = std::min<double>(entry.step.seconds, kLongestFrameSeconds);
  moment.follows_break = entry.step.kind == kBreak;
  moment.has_moved = evidence.has_moved.value_or(true);
  moment.pose = evidence.pose;
  moment.scene = own.scene, moment.probability = own.probability;
  moment.tracked_scene = answer.scene, moment.is_sure = answer.confidence >= kMinSceneConfidence;
  moment.shows_place =
      !evidence.objects.empty() || !evidence.looks.empty() || !evidence.views.empty();
  moment.shows_stairs =
      moment.shows_stairs || (moment.shows_place && HasSteps(RideIn(answer.scene)));
  moment.tells_scene = TellsScene(classifier_.resolver(), evidence);
  for (Object& object : KindsIn(evidence.objects))
    moment.objects.push_back({std::move(object), moment.seconds});
  ReadSigns(evidence, answer, moment);
  for (const View& view : evidence.views) {
    entry.look_age = std::max(entry.look_age, view.age);
    // A stream repeats a model's views until it has run again.
    if (ViewKindOf(view.model).most_in_room > 0 &&
        std::ranges::count(last_views_, view.values, &View::values) == 0)
      entry.views.push_back(view);
  }
  last_views_.assign(evidence.views.begin(), evidence.views.end());

  if (auto last = std::exchange(unconfirmed_, std::nullopt)) {
    if (entry.step.kind == kResume) {
      moment.shows_stairs = moment.shows_stairs || last->moment.shows_stairs;
    } else {
      Append(*std::move(last));
    }
  }
  if (entry.step.kind == kJump || entry.step.kind == kBreak) {
    unconfirmed_ = std::move(entry);
  } else {
    Append(std::move(entry));
  }
}

void WalkLog::ReadSigns(const Evidence& evidence, const Answer& answer, Moment& moment) {
  moment.floor = floor_signs_.Read(evidence, stream_.tick().seconds);
  if (moment.floor) floor_ = moment.floor;
  const auto is_plate = [&](const SignMeaning& sign) {
    return !PlateName(classifier_.resolver(), sign).empty();
  };
  for (const Answer::Event& event : answer.events) {
    const SignMeaning& sign = event.sign;
    if (event.entered.empty() && !event.is_drop && !is_plate(sign) &&
        (sign.sign != "words" || !sign.direction.empty()))
      moment.signs.push_back(sign);
  }
  for (const SignMeaning& sign : evidence.signs) {
    if (is_plate(sign) && (!floor_ || FloorOn(sign, /*may_be_bare=*/true) != floor_))
      moment.plates = {sign};
  }
}

Moment& WalkLog::MomentAt(double age) {
  auto moment = moments_.end() - 1;
  while (moment != moments_.begin() && !moment->follows_break &&
         moment[-1].time > now_ - age - 1e-3)
    --moment;
  return *moment;
}

void WalkLog::Append(Entry entry) {
  Moment& moment = entry.moment;
  const bool is_later = moment.follows_break && stamp_ && entry.stamp > stamp_;
  moment.time = now_ += is_later ? *entry.stamp - *stamp_ : entry.step.seconds;
  stamp_ = entry.stamp;
  moment.unseen_before = unseen_seconds_;
  unseen_seconds_ = moment.shows_place ? 0 : unseen_seconds_ + entry.step.seconds;
  const std::pair scene(moment.scene, moment.probability);
  if (!moments_.empty() && IsOpenFor(moments_.back(), moment)) {
    Extend(moments_.back(), std::move(moment));
  } else {
    moments_.push_back(std::move(moment));
  }
  // A slow model's look is of an earlier frame.
  if (entry.look_age > 0) {
    Moment& looked = MomentAt(entry.look_age);
    for (Moment* later = &looked; later <= &moments_.back(); ++later)
      std::tie(later->scene, later->probability) = scene;
  }
  for (const View& view : entry.views) {
    std::vector<Building::View>& views = MomentAt(view.age).views;
    if (view.model == kLargePartView ||
        std::ranges::count(views, view.model, &Building::View::model) == 0)
      views.push_back(Quantised(view));
  }
}

std::vector<Moment> WalkLog::Finish() {
  if (unconfirmed_) Append(*std::exchange(unconfirmed_, std::nullopt));
  DropFalsePoses(moments_);
  return std::move(moments_);
}

}  // namespace placegraph
