#include "engine/web/api.hpp"

#include <algorithm>

#include "engine/api/typed_objects.hpp"
#include "engine/image/heif.hpp"
#include "engine/image/image_header.hpp"
#include "engine/speech/locale.hpp"
#include "engine/web/access.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "graph/base/text.hpp"

namespace placegraph::web {
namespace {

constexpr double kIdleSeconds = 30, kUnclaimedSeconds = 3, kMostFramesPerSecond = 30;
constexpr int64_t kFramePixels = 4'000'000, kPhotographPixels = 64'000'000;
constexpr size_t kMaxListBytes = 4096;

Image DecodeUpTo(std::string file, int64_t pixels) {
  if (IsHeif(file) && pixels == kFramePixels) Fail(kBadInput, "a frame cannot be HEIC");
  if (!IsHeif(file)) {
    const ImageHeader header = ReadImageHeader(file);
    if (static_cast<double>(header.width) * static_cast<double>(header.height) >
        static_cast<double>(pixels))
      Fail(kBadInput, "the image is past the limit of {} megapixels", pixels / 1'000'000);
  }
  return DecodeImage(std::move(file));
}

std::unique_lock<std::mutex> OrDrop(std::mutex& turn) {
  std::unique_lock lock(turn, std::try_to_lock);
  if (!lock) Fail(kBusy, "the one before is still being read");
  return lock;
}

std::string Explained(const Answer& answer, const std::string& text, const char* key,
                      const std::string& json) {
  OrderedJson evidence = OrderedJson::array();
  for (const Answer::Contribution& part : answer.evidence)
    evidence.push_back({{"name", Locale::Of(answer.language).Object(part.object)},
                        {"weight", Rounded(part.for_scene)}});
  return JsonText({{"text", text}, {"evidence", evidence}, {key, OrderedJson::parse(json)}});
}

}  // namespace

double Api::Now() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::string Api::Words(const std::string& asked, const std::string& accepted) const {
  std::string language = asked.empty() ? engine_.engine().language() : asked;
  const std::string preferred = accepted.substr(0, accepted.find_first_of("-,;"));
  if (asked.empty() && language == "en" && std::ranges::count(Languages(), preferred) > 0)
    language = preferred;
  const Locale& locale = Locale::Of(language);
  OrderedJson json = {{"language", locale.code()}};
  for (const std::string& code : Languages())
    json["languages"][code] = Locale::Of(code).Phrase("language");
  for (const auto& [key, text] : locale.entries()) {
    if (key.starts_with("page.")) json["words"][key.substr(key.find('.') + 1)] = text;
  }
  return JsonText(json);
}

std::string Api::Query(const std::string& objects, const std::string& language) {
  const auto turn = OrDrop(has_list_);
  if (objects.size() > kMaxListBytes) Fail(kBadInput, "a list may have {} bytes", kMaxListBytes);
  const Engine& engine = engine_.engine();
  Answer answer = engine.Query(ParseObjects({objects}, engine), {.explain = true});
  if (!language.empty()) answer.language = language;
  return Explained(answer, Capitalised(ToText(answer)), "answer", ToJson(answer));
}

std::string Api::See(std::string file, const std::string& language) {
  const auto turn = OrDrop(has_photograph_);
  Sight sight = engine_.See(DecodeUpTo(std::move(file), kPhotographPixels), {}, {.explain = true});
  if (!language.empty()) sight.answer.language = language;
  std::vector<Message> messages = ToMessages(sight);
  if (messages.empty()) messages.push_back({Message::PlaceUnclear{.is_all = true}});
  return Explained(sight.answer, ToSpeech(messages, sight.answer.language), "sight", ToJson(sight));
}

std::string Api::Open() {
  const std::scoped_lock lock(guard_);
  // A client that gave up waiting never learned of its session.
  std::erase_if(clients_, [&](const auto& each) {
    return Now() - each.second->used_at >
           (each.second->was_used ? kIdleSeconds : kUnclaimedSeconds);
  });
  if (clients_.size() >= max_clients_)
    Fail(kBusy, "the server has its {} already", Plural(max_clients_, "client"));
  const auto entry = clients_.emplace(NewSecret(), std::make_shared<Client>(engine_)).first;
  entry->second->used_at = Now();
  return JsonText({{"session", entry->first}});
}

std::shared_ptr<Api::Client> Api::Find(const std::string& id) {
  const std::scoped_lock lock(guard_);
  const auto entry = clients_.find(id);
  if (entry == clients_.end()) throw NoSession();
  entry->second->used_at = Now();
  entry->second->was_used = true;
  return entry->second;
}

std::string Api::Close(const std::string& id) {
  const std::shared_ptr<Client> last = Find(id);  // It ends outside the lock.
  const std::scoped_lock lock(guard_);
  clients_.erase(id);
  return "{}";
}

std::string Api::Frame(const std::string& id, std::string file) {
  const std::shared_ptr<Client> client = Find(id);
  const auto turn = OrDrop(client->has_frame);
  const double now = Now();
  if (now - client->frame_at < 1 / kMostFramesPerSecond)
    Fail(kBusy, "send at most {} frames a second", kMostFramesPerSecond);
  client->frame_at = now;
  const Image image = DecodeUpTo(std::move(file), kFramePixels);
  const std::scoped_lock lock(client->guard);
  return client->session.See(image, now);
}

std::string Api::Ask(const std::string& id, const std::string& request) {
  const std::shared_ptr<Client> client = Find(id);
  const std::scoped_lock lock(client->guard);
  return client->session.Ask(request, Now());
}

}  // namespace placegraph::web
