#include "engine/runtime/hub/model_folder.hpp"

#include <fmt/ranges.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/folder_lock.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace hub {
namespace {

namespace fs = std::filesystem;

std::string GetEnv(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

// A service may run with no HOME. If its account has none either, this is where nothing can be
// made.
fs::path HomeFolder() {
  if (fs::path home = GetEnv("HOME"); home.is_absolute()) return home;
  std::vector<char> buffer(size_t{1} << 16);
  passwd account = {}, *found = nullptr;
  getpwuid_r(geteuid(), &account, buffer.data(), buffer.size(), &found);
  return found != nullptr && found->pw_dir[0] == '/' ? found->pw_dir : "/nonexistent";
}

fs::path DefaultFolder() {
  if (std::string own = GetEnv("PLACEGRAPH_MODELS"); !own.empty()) return own;
  const fs::path cache = GetEnv("XDG_CACHE_HOME");
  if (cache.is_absolute()) return cache / "placegraph/models";
  return HomeFolder() / ".cache/placegraph/models";
}

// As the hub's own clients read it.
bool IsOffline() {
  return std::ranges::count(Split("1 on yes true", ' '), Words(GetEnv("HF_HUB_OFFLINE"))) > 0;
}

std::string Endpoint() {
  std::string endpoint = GetEnv("HF_ENDPOINT");
  while (endpoint.ends_with('/')) endpoint.pop_back();
  return endpoint.empty() ? "https://huggingface.co" : endpoint;
}

// Without any name and password, since it is shown.
std::string Host(const std::string& endpoint) {
  const size_t at = endpoint.rfind('@'), slashes = endpoint.find("//");
  return endpoint.substr(at != std::string::npos        ? at + 1
                         : slashes != std::string::npos ? slashes + 2
                                                        : 0);
}

// A mirror's own name and password take its place.
std::string Token() {
  if (Endpoint().find('@') != std::string::npos) return "";
  std::string token = GetEnv("HF_TOKEN");
  std::erase_if(token,
                [](unsigned char c) { return c <= ' '; });  // A line's end would end a header.
  return token;
}

// The lock's holder shows progress by touching the folder.
void WaitFor(FolderLock& lock, const fs::path& folder, long stall_seconds) {
  using Clock = std::chrono::steady_clock;
  fs::file_time_type seen;
  for (Clock::time_point last = Clock::now(); lock.TryLock() == FolderLock::kHeldByAnother;) {
    std::error_code gone;
    if (const auto changed = fs::last_write_time(folder, gone);
        std::exchange(seen, changed) != changed)
      last = Clock::now();
    if (Clock::now() - last > std::chrono::seconds(stall_seconds))
      throw Unreachable("another process's download has stalled");
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

std::vector<Role> AllRoles() {
  return {kLook, kWords, kCharacters, kTokenizer, kText, kTokenTable, kObjects};
}

const Downloader& Linked() {
  if (placegraph_downloader == nullptr)
    Fail(kNotFound, "this program can neither download a model nor check its SHA-256");
  return *placegraph_downloader();
}

}  // namespace

ModelFolder::ModelFolder(ModelOptions options, std::vector<Role> wanted, Patience patience)
    : options_(std::move(options)), wanted_(std::move(wanted)), patience_(patience) {
  if (options_.folder.empty()) options_.folder = DefaultFolder();
  if (!wanted_.empty()) catalogue_ = ReadCatalogue(options_.folder);
}

fs::path ModelFolder::PathOf(const ModelFile& model) const {
  return options_.folder / model.repository / model.file;
}

bool ModelFolder::IsIntact(const ModelFile& model) const {
  const fs::path path = PathOf(model);
  std::error_code absent;
  const uintmax_t size = fs::file_size(path, absent);
  if (absent || (model.bytes > 0 && size != model.bytes)) return false;
  return model.xxh3 != 0 ? Hash64OfFile(path) == model.xxh3
                         : model.sha256.empty() || Linked().sha256(path) == model.sha256;
}

fs::path ModelFolder::Get(const ModelFile& model) {
  if (IsIntact(model)) return PathOf(model);
  std::error_code absent;
  if (model.revision.empty()) {
    Fail(kNotFound, "{}, which models.yaml names, {}", PathOf(model).string(),
         fs::exists(PathOf(model), absent) ? "has another checksum" : "is missing");
  }
  if (!options_.download || IsOffline()) {
    Fail(kNotFound, "{} in {}{}", fs::exists(PathOf(model), absent) ? "damaged" : "not",
         options_.folder.string(), options_.download ? ", and HF_HUB_OFFLINE is set" : "");
  }
  if (unreachable_) throw Error(*unreachable_);
  try {
    Fetch(model);
    return PathOf(model);
  } catch (const Unreachable& unreachable) {
    unreachable_ = unreachable;
    throw;
  }
}

void ModelFolder::Notify(const std::string& message) const {
  if (options_.notify) options_.notify(message);
}

void ModelFolder::Announce(const ModelFile& first) {
  if (std::exchange(has_announced_, true)) return;
  std::vector<std::string> names;
  for (const Role role : wanted_) {
    const ModelFile& model = catalogue_[role];
    if (&model != &first && (model.revision.empty() || IsIntact(model))) continue;
    names.push_back(fmt::format("{} ({} MB, {})", model.name,
                                std::max<uint64_t>(1, (model.bytes + 500'000) / 1'000'000),
                                model.licence));
  }
  Notify(fmt::format("Downloading {} from {} into {}. This is done once, and no image is sent.",
                     fmt::join(names, ", "), Host(Endpoint()), options_.folder.string()));
}

void ModelFolder::Fetch(const ModelFile& model) {
  const fs::path path = PathOf(model), folder = path.parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) Fail(kSystem, "{}: {}", folder.string(), error.message());
  if (access(folder.c_str(), W_OK) != 0) FailWithErrno(folder);
  FolderLock lock(folder);
  const FolderLock::Result locked = lock.TryLock();
  if (locked == FolderLock::kHeldByAnother) {
    Notify(fmt::format("Waiting for another process to download {}.", model.name));
    WaitFor(lock, folder, patience_.stall_seconds);
  }
  if (IsIntact(model)) return;

  Announce(model);
  const Request request = {
      .url = fmt::format("{}/{}/resolve/{}/{}", Endpoint(), model.repository, model.revision,
                         model.part_of.empty() ? model.file : model.part_of),
      .token = Token(),
      .offset = model.offset,
      .bytes = model.bytes,
      .sha256 = model.sha256,
      .patience = patience_,
      .progress =
          [&](uint64_t bytes) {
            lock.Touch();
            if (options_.progress) options_.progress(model.name, bytes, model.bytes);
          },
      .notify = [&](const std::string& message) { Notify(model.name + ": " + message); }};
  // On a file system that has no locks, each process fetches for itself.
  const fs::path partial =
      path.string() +
      (locked == FolderLock::kUnsupported ? fmt::format(".{}.partial", getpid()) : ".partial");
  Linked().download(request, partial);
  Rename(partial, path);
}

}  // namespace hub

std::vector<ModelInfo> ListModels(const std::filesystem::path& folder) {
  const hub::ModelFolder models({folder}, hub::AllRoles(), {});
  std::vector<ModelInfo> list;
  for (const hub::Role role : models.wanted()) {
    using enum ModelInfo::State;
    const hub::ModelFile& model = models.catalogue()[role];
    const std::filesystem::path path = models.PathOf(model);
    std::error_code absent;
    list.push_back({model.name, std::string(hub::kRoles[role].purpose), model.repository,
                    model.revision, model.licence,
                    model.bytes > 0 || !std::filesystem::is_regular_file(path, absent)
                        ? model.bytes
                        : std::filesystem::file_size(path, absent),
                    path,
                    models.IsIntact(model)                  ? kReady
                    : std::filesystem::exists(path, absent) ? kDamaged
                                                            : kMissing});
  }
  return list;
}

void GetModels(const ModelOptions& options, bool all) {
  // Long, since a mirror may have to fetch the file itself first.
  constexpr hub::Patience kPatience = {.stall_seconds = 300, .retry_seconds = 1000};
  ModelOptions fetching = options;
  fetching.download = true;
  hub::ModelFolder models(
      fetching, all ? hub::AllRoles() : std::vector{hub::kLook, hub::kWords, hub::kCharacters},
      kPatience);
  std::string fault;
  for (const hub::Role role : models.wanted()) {
    const hub::ModelFile& model = models.catalogue()[role];
    try {
      models.Get(model);
    } catch (const Error& error) {
      if (fault.empty()) fault = fmt::format("cannot get {}: {}", model.name, error.what());
    }
  }
  if (!fault.empty()) Fail(kSystem, "{}", fault);
}

}  // namespace placegraph
